{ config, ... }:
let
  inherit (config.services.stalwart) dataDir user group;
in
{
  fileSystems.${dataDir} = {
    device = "/dev/disk/by-label/mail";
    fsType = "xfs";
  };

  users.users.${user} = {
    inherit group;
    isSystemUser = true;
    uid = 925;
  };
  systemd.services.stalwart.unitConfig.RequiresMountsFor = dataDir;

  users.groups.${group}.gid = 925;
}
