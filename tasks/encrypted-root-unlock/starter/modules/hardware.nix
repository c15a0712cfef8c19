{
  nixpkgs.hostPlatform = "x86_64-linux";
  boot.loader.systemd-boot.enable = true;
  boot.initrd.availableKernelModules = [
    "igb"
    "nvme"
    "usb_storage"
  ];
}
