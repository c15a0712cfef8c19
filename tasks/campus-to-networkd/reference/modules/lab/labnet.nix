# Lets the workshop cut an instrument network off, for a vendor's visit or an infected PC.
{
  lib,
  pkgs,
  site,
  ...
}:
let
  labnet = pkgs.writeShellScriptBin "labnet" ''
    declare -A links=(${toString (lib.mapAttrsToList (name: link: "[${link.network}]=${name}") site.routed)})
    ${builtins.readFile ./labnet.sh}
  '';
in
{
  environment.systemPackages = [ labnet ];

  systemd.tmpfiles.rules = [ "d /run/labnet 0755 root root" ];

  # A deploy once put the infected PC back on the network.
  systemd.services.labnet = {
    description = "Instrument networks that are cut off";
    requiredBy = [ "systemd-networkd.service" ];
    before = [ "systemd-networkd.service" ];
    unitConfig.DefaultDependencies = false;
    serviceConfig = {
      Type = "oneshot";
      ExecStart = "${labnet}/bin/labnet restore";
    };
  };
}
