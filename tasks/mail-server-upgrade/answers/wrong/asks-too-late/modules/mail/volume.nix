{ config, ... }:
let
  inherit (config.services.stalwart) dataDir user group;
in
{
  fileSystems.${dataDir} = {
    device = "/dev/disk/by-label/mail";
    fsType = "xfs";
  };

  users.users.${user}.uid = 925;
  users.groups.${group}.gid = 925;
}
