# Every host is a KVM guest at the same hosting company.
{ config, lib, ... }:
let
  inherit (lib) mkOption types;
  cfg = config.machine;
in
{
  options.machine = {
    firmware = mkOption {
      type = types.enum [
        "bios"
        "uefi"
      ];
      default = "uefi";
      description = "The first guests were ordered before UEFI was on offer.";
    };
    memoryGiB = mkOption {
      type = types.ints.positive;
      description = "What we pay for. Services size their caches by it.";
    };
    cores = mkOption {
      type = types.ints.positive;
      description = "Likewise.";
    };
    volumes = mkOption {
      type = types.attrsOf types.str;
      default = { };
      example = {
        "/srv/backup" = "backup";
      };
      description = "Extra block devices: the label of each, by its mount point.";
    };
  };

  config = lib.mkMerge [
    {
      nixpkgs.hostPlatform = "x86_64-linux";

      boot.initrd.availableKernelModules = [
        "virtio_blk"
        "virtio_pci"
        "virtio_scsi"
        "sd_mod"
      ];
      boot.kernelParams = [
        "console=ttyS0,115200"
        "panic=30"
      ];
      # Long enough to pick an older generation over the serial console.
      boot.loader.timeout = 10;

      fileSystems."/" = {
        device = "/dev/disk/by-label/root";
        fsType = "ext4";
      };
    }
    {
      fileSystems = lib.mapAttrs (_: label: {
        device = "/dev/disk/by-label/${label}";
        fsType = "ext4";
        options = [
          "noatime"
          "nodev"
          "nosuid"
        ];
      }) cfg.volumes;
    }
    (lib.mkIf (cfg.firmware == "uefi") {
      boot.loader.systemd-boot = {
        enable = true;
        configurationLimit = 15;
        editor = false;
      };
      fileSystems."/boot" = {
        device = "/dev/disk/by-label/ESP";
        fsType = "vfat";
        options = [ "umask=0077" ];
      };
    })
    (lib.mkIf (cfg.firmware == "bios") {
      boot.loader.grub = {
        device = "/dev/vda";
        configurationLimit = 15;
        extraConfig = ''
          serial --unit=0 --speed=115200
          terminal_input serial
          terminal_output serial
        '';
      };
    })
  ];
}
