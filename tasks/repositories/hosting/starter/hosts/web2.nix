{
  imports = [ ../modules/web ];

  boot.initrd.availableKernelModules = [ "nvme" ];

  system.stateVersion = "26.05";
}
