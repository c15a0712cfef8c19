{ pkgs }:
pkgs.mkShellNoCC {
  buildInputs = [ pkgs.jq pkgs.gzip pkgs.makeWrapper ];
  packages = [ pkgs.just ];

  shellHook = ''
    export DIGEST_CACHE="$HOME/.cache/digest"
    export DIGEST_OUTPUT="$PWD/out"
    export DIGEST_PROFILE="''${DIGEST_PROFILE-dev}"
  '';
}
