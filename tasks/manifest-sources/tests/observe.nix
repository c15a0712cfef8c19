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
  bundle = import repo { inherit pkgs; };
  recipe = entries: (bundleOf entries).drvPath;
  sourcePath = entries: name: (bundleOf entries).sources.${name}.outPath;
}
