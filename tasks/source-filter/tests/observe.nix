{ repo, pkgs }:
let
  packageIn = folder: import folder { inherit pkgs; };
in
{
  package = packageIn repo;
  recipe = (packageIn repo).drvPath;
  recipeElsewhere =
    name:
    (packageIn (builtins.path {
      inherit name;
      path = repo;
    })).drvPath;
  store = builtins.storeDir;
}
