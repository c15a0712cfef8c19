{
  pkgs ? import <nixpkgs> { config.allowUnfree = true; },
}:
let
  inherit (pkgs) lib;
  lenient = import <nixpkgs> {
    inherit (pkgs) overlays;
    inherit (pkgs.stdenv.hostPlatform) system;
    config.allowUnfree = true;
  };

  shellOf =
    names:
    let
      layers = map (name: import ./layers/${name}.nix lenient) names;
      all = field: lib.catAttrs field layers;
    in
    pkgs.mkShellNoCC {
      packages = lib.filter (lib.meta.availableOn pkgs.stdenv.hostPlatform) (lib.concatLists (all "packages"));
      inputsFrom = lib.concatLists (all "inputsFrom");
      env = lib.mergeAttrsList (all "env");
      shellHook = lib.concatLines (all "shellHook");
    };
in
{
  api = shellOf [ "base" "api" "desk" ];
  docs = shellOf [ "base" "docs" "desk" ];
  full = shellOf [ "base" "api" "docs" "desk" ];
  ci = shellOf [ "base" "api" "docs" ];
}
