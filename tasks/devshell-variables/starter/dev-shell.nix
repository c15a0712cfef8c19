{ pkgs }:
pkgs.mkShellNoCC {
  packages = [
    pkgs.just
    pkgs.yq-go
    pkgs.gzip
  ];

  DIGEST_CACHE = "$HOME/.cache/digest";
  DIGEST_OUTPUT = "${builtins.getEnv "PWD"}/out";

  shellHook = ''
    DIGEST_PROFILE=dev
  '';
}
