{ repo, pkgs }:
{
  package = import repo { inherit pkgs; };
}
