{ pkgs }:
pkgs.mkShellNoCC {
  inputsFrom = [ (pkgs.callPackage ./package.nix { }) ];
  packages = [ pkgs.just ];

  # These depend on who enters and from where, so they are set on entry.
  shellHook = ''
    export DIGEST_CACHE="''${XDG_CACHE_HOME:-$HOME/.cache}/digest"
    export DIGEST_OUTPUT="$PWD/out"
    export DIGEST_PROFILE="''${DIGEST_PROFILE-dev}"
  '';
}
