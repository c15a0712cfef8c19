{ repo, pkgs }:
let
  bundleOf =
    entries:
    import repo {
      inherit pkgs;
      manifest = builtins.toFile "manifest.json" (builtins.toJSON entries);
    };
in
{
  inherit bundleOf;
  bundles = pkgs.linkFarm "bundles" {
    today = import repo { inherit pkgs; };
    autumn = import repo {
      inherit pkgs;
      manifest = repo + "/releases/autumn.json";
    };
  };
  recipe = entries: (bundleOf entries).drvPath;
  sourceRecipe = entries: name: (bundleOf entries).sources.${name}.drvPath;
}
