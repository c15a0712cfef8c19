{
  system ? builtins.currentSystem,
  extraOverlays ? [ ],
}:
import <nixpkgs> {
  inherit system;
  config = { };
  overlays = [
    (import ./vendor/overlay.nix)
    (import ./overlays/all.nix)
  ]
  ++ extraOverlays;
}
