{
  boot.loader.grub.device = "/dev/vda";
  fileSystems."/" = {
    device = "/dev/disk/by-label/root";
    fsType = "ext4";
  };

  services.openssh.settings.MaxStartups = "20:30:100";
  documentation.nixos.enable = false;
}
