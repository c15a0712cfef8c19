{
  imports = [ ../modules/lab ];

  # The bench adapter's driver.
  boot.kernelModules = [ "ax88179_178a" ];

  # A week of raw data, in case the file server is away.
  fileSystems."/var/lib/pickup" = {
    device = "/dev/disk/by-label/pickup";
    fsType = "ext4";
    options = [ "nofail" ];
  };
}
