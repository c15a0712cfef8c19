{
  nixpkgs.hostPlatform = "x86_64-linux";
  boot.initrd.systemd.enable = false;
  boot.loader.systemd-boot.enable = true;
  boot.initrd.availableKernelModules = [
    "igb"
    "nvme"
    "usb_storage"
  ];
}
