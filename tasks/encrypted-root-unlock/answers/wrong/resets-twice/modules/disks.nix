{ host, lib, ... }:
let
  inherit (host) disk;
  lvm = disk.volumes != null;

  subvolume = name: {
    device = if lvm then "/dev/vg0/system" else "/dev/disk/by-label/system";
    fsType = "btrfs";
    options = [
      "subvol=${name}"
      "noatime"
    ];
    neededForBoot = true;
  };

  volume =
    name: mountPoint:
    lib.nameValuePair mountPoint {
      device = "/dev/vg0/${name}";
      fsType = "ext4";
    };
in
{
  boot.initrd.systemd.settings.Manager.DefaultDeviceTimeoutSec = "infinity";

  boot.initrd.luks.devices.${disk.name} = {
    device = disk.partition;
    allowDiscards = true;
    crypttabExtraOpts = [ "tries=0" ];
  }
  // lib.optionalAttrs (disk.keyStick != null) {
    keyFile = disk.keyStick;
    keyFileSize = 4096;
    keyFileTimeout = 10;
  };

  fileSystems = {
    "/" = subvolume "@root";
    "/nix" = subvolume "@nix";
    "/state" = subvolume "@state";
    "/boot" = {
      device = "/dev/disk/by-label/ESP";
      fsType = "vfat";
    };
  }
  // lib.optionalAttrs lvm (lib.mapAttrs' volume disk.volumes);
}
