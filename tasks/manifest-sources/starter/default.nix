{
  pkgs ? import <nixpkgs> { },
  manifest ? ./assets.json,
}:
let
  entries = pkgs.lib.importJSON manifest;
  fetch = pkgs.callPackage ./nix/fetch.nix { };
in
pkgs.callPackage ./nix/bundle.nix {
  inherit entries;
  sources = builtins.mapAttrs (_: fetch) entries;
}
