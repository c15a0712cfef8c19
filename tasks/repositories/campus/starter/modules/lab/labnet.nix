# Lets the workshop cut an instrument network off, for a vendor's visit or an infected PC.
{
  lib,
  pkgs,
  site,
  ...
}:
let
  labnet = pkgs.writeShellScriptBin "labnet" ''
    PATH=${pkgs.iproute2}/bin:$PATH
    declare -A links=(${toString (lib.mapAttrsToList (name: link: "[${link.network}]=${name}") site.routed)})
    ${builtins.readFile ./labnet.sh}
  '';
in
{
  environment.systemPackages = [ labnet ];

  systemd.tmpfiles.rules = [ "d /run/labnet 0755 root root" ];

  # A deploy once put the infected PC back on the network.
  systemd.services = lib.mapAttrs' (
    name: link:
    lib.nameValuePair "network-addresses-${name}" {
      unitConfig.ConditionPathExists = "!/run/labnet/${link.network}.off";
    }
  ) site.routed;
}
