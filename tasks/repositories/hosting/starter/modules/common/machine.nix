{ config, lib, ... }:
let
  inherit (config.hedgerow) bios;
in
{
  options.hedgerow.bios = lib.mkOption {
    type = lib.types.nullOr lib.types.str;
    default = null;
    description = "The disk to boot from, on a machine without UEFI.";
  };

  config = {
    nixpkgs.hostPlatform = "x86_64-linux";

    boot.loader.systemd-boot.enable = bios == null;
    boot.loader.grub = {
      enable = bios != null;
      device = lib.mkIf (bios != null) bios;
    };
    boot.initrd.availableKernelModules = [
      "ahci"
      "sd_mod"
    ];

    fileSystems."/" = {
      device = "/dev/disk/by-label/root";
      fsType = "ext4";
    };
    fileSystems."/boot" = lib.mkIf (bios == null) {
      device = "/dev/disk/by-label/ESP";
      fsType = "vfat";
    };
  };
}
