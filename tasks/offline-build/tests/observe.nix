{ repo, pkgs }:
let
  package = import repo { inherit pkgs; };
in
{
  inherit package;
  text = name: builtins.readFile (repo + "/${name}");
  recipe = package.drvPath;
}
