{ pkgs }:
pkgs.mkShellNoCC {
  inputsFrom = [ (pkgs.callPackage ./package.nix { }) ];
  packages = [ pkgs.just ];

  shellHook = ''
    export DIGEST_CACHE="$HOME/.cache/digest"
    export DIGEST_OUTPUT="$PWD/out"
    export DIGEST_PROFILE="dev"
  '';
}
