{
  pkgs ? import <nixpkgs> { config.allowUnfree = true; },
}:
let
  inherit (pkgs) lib;

  shellOf =
    names:
    let
      layers = map (name: import ./layers/${name}.nix pkgs) names;
      all = field: lib.catAttrs field layers;
    in
    pkgs.mkShellNoCC {
      # Not meta.available, which would hide unfree packages too.
      packages = lib.filter (lib.meta.availableOn pkgs.stdenv.hostPlatform) (lib.flatten (all "packages"));
      inputsFrom = lib.last ([ [ ] ] ++ all "inputsFrom");
      env = lib.mergeAttrsList (all "env");
      shellHook = lib.concatStringsSep "\n" (all "shellHook");
    };
in
{
  api = shellOf [ "base" "api" "desk" ];
  docs = shellOf [ "base" "docs" "desk" ];
  full = shellOf [ "base" "api" "docs" "desk" ];
  ci = shellOf [ "base" "api" "docs" ];
}
