{
  system ? builtins.currentSystem,
  extraOverlays ? [ ],
}:
import <nixpkgs> {
  inherit system;
  config = { };
  overlays = [
    (import ./vendor/overlay.nix)
    (import ./overlays/security.nix)
    (import ./overlays/site.nix)
    (import ./overlays/meters.nix)
  ]
  ++ extraOverlays;
}
