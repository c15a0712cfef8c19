{ repo, pkgs }:
let
  package = import repo { inherit pkgs; };
in
{
  inherit package;
  recipe = package.drvPath;
  escapes = builtins.filter (name: package.drvAttrs.${name} or false != false) [
    "__impure"
    "__noChroot"
    "outputHash"
  ];
}
