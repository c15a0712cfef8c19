{ pkgs }:
let
  digest = pkgs.callPackage ./package.nix { };
  variables = {
    CACHE = "$HOME/.cache/digest";
    OUTPUT = "$PWD/out";
    PROFILE = "\${DIGEST_PROFILE:-dev}";
  };
in
pkgs.mkShellNoCC {
  buildInputs = digest.nativeBuildInputs ++ digest.buildInputs ++ [ pkgs.just ];
  shellHook = pkgs.lib.concatLines (pkgs.lib.mapAttrsToList (name: value: ''export DIGEST_${name}="${value}"'') variables);
}
