{ repo, pkgs }:
let
  package = import repo { inherit pkgs; };
in
{
  inherit package;
  recipe = package.drvPath;
}
