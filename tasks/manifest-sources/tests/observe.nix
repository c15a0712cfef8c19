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
  bundle = import repo { inherit pkgs; };
  recipe = entries: (bundleOf entries).drvPath;
  sourceRecipe = entries: name: (bundleOf entries).sources.${name}.drvPath;
}
