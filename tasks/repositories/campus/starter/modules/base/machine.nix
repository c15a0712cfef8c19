# All seven are the same 1U box, with more or fewer network cards.
{
  nixpkgs.hostPlatform = "x86_64-linux";

  boot.loader.systemd-boot = {
    enable = true;
    configurationLimit = 20;
  };
  boot.kernelParams = [ "console=ttyS0,115200" ];
  boot.initrd.availableKernelModules = [
    "ahci"
    "nvme"
    "xhci_pci"
  ];

  fileSystems."/" = {
    device = "/dev/disk/by-label/root";
    fsType = "ext4";
  };
  fileSystems."/boot" = {
    device = "/dev/disk/by-label/ESP";
    fsType = "vfat";
    options = [ "umask=0077" ];
  };
}
