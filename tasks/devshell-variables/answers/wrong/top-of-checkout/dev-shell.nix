{ pkgs }:
pkgs.mkShellNoCC {
  inputsFrom = [ (pkgs.callPackage ./package.nix { }) ];
  packages = [ pkgs.just ];

  # These depend on who enters and from where, so they are set on entry.
  shellHook = ''
    export DIGEST_CACHE="$HOME/.cache/digest"
    export DIGEST_OUTPUT="$(git rev-parse --show-toplevel 2>/dev/null || pwd)/out"
    export DIGEST_PROFILE="''${DIGEST_PROFILE-dev}"
  '';
}
