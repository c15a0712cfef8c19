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
  recipeWithout =
    file:
    (packageIn (builtins.path {
      name = "checkout";
      path = repo;
      filter = path: _: path != toString (repo + "/${file}");
    })).drvPath;
  text = file: builtins.readFile (repo + "/${file}");
  nixFiles = builtins.filter (name: builtins.match ".*[.]nix" name != null) (builtins.attrNames (builtins.readDir repo));
  store = builtins.storeDir;
}
