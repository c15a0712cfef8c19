{ repo, pkgs }:
{
  name = (import repo { inherit pkgs; }).name;
  greeter = arguments: import repo ({ inherit pkgs; } // arguments);
}
