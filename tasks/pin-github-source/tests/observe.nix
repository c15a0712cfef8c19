{
  repo,
  inputs,
  pkgs,
  lib,
}:
let
  package = import repo { inherit pkgs; };
  marking =
    _: prev:
    lib.genAttrs [ "fetchFromGitHub" "fetchgit" "fetchzip" ] (
      fetcher: args: prev.${fetcher} args // { outPath = "${inputs + "/marked"}"; }
    );
in
{
  inherit package;
  source = package.src;
  hash = package.src.outputHash;
  # Every fetcher gives another program here.
  fromMarkedSource = import repo { pkgs = pkgs.extend marking; };
}
