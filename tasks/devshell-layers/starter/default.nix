{
  pkgs ? import <nixpkgs> { config.allowUnfree = true; },
}:
let
  shellOf =
    name: below:
    let
      layer = import ./layers/${name}.nix pkgs;
    in
    pkgs.mkShellNoCC (layer // { inputsFrom = below ++ layer.inputsFrom or [ ]; });

  base = shellOf "base" [ ];
  desk = shellOf "desk" [ base ];
in
rec {
  api = shellOf "api" [ desk ];
  docs = shellOf "docs" [ desk ];
  full = pkgs.mkShellNoCC {
    inputsFrom = [
      api
      docs
    ];
  };
  ci = full;
}
