{
  config,
  host,
  lib,
  utils,
  ...
}:
let
  inherit (host) disk;
  lvm = disk.volumes != null;

  # What the initrd mounts only appears once the disk is unlocked, which may take
  # hours. By default systemd gives up after 90 seconds.
  waitForUnlock = "x-systemd.device-timeout=infinity";

  subvolume = name: {
    device = if lvm then "/dev/vg0/system" else "/dev/disk/by-label/system";
    fsType = "btrfs";
    options = [
      "subvol=${name}"
      "noatime"
      waitForUnlock
    ];
    neededForBoot = true;
  };

  volume =
    name: mountPoint:
    lib.nameValuePair mountPoint {
      device = "/dev/vg0/${name}";
      fsType = "ext4";
      # NixOS mounts some paths, such as /var/log, in the initrd without being asked.
      options = lib.mkIf (utils.fsNeededForBoot config.fileSystems.${mountPoint}) [ waitForUnlock ];
    };
in
{
  boot.initrd.luks.devices.${disk.name} = {
    device = disk.partition;
    allowDiscards = true;
    # Keep asking after a wrong passphrase; the default is to fail after three.
    crypttabExtraOpts = [ "tries=0" ];
  }
  // lib.optionalAttrs (disk.keyStick != null) {
    keyFile = disk.keyStick;
    keyFileSize = 4096;
    # Seconds to wait for the stick before asking for the passphrase.
    keyFileTimeout = 15;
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
