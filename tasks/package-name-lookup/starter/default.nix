{
  pkgs ? import <nixpkgs> { },
}:
pkgs.buildEnv {
  name = "nightly-tools";
  paths = import ./tools.nix (import ./catalogue { inherit pkgs; });
}
