{
  imports = [
    ../modules/vault
    ../modules/monitor
  ];

  fileSystems."/var/lib/vault" = {
    device = "/dev/disk/by-label/vault";
    fsType = "ext4";
    options = [ "nofail" ];
  };

  system.stateVersion = "24.05";
}
