# For the abuse desk: shuts an outside address out at once, without a deploy.
{ lib, pkgs, ... }:
let
  nullroute = pkgs.writeShellScriptBin "nullroute" ''
    PATH=${
      lib.makeBinPath [
        pkgs.coreutils
        pkgs.iproute2
      ]
    }
    ${builtins.readFile ./nullroute.sh}
  '';
in
{
  environment.systemPackages = [ nullroute ];

  networking.localCommands = lib.mkAfter ''
    ${nullroute}/bin/nullroute restore
  '';
}
