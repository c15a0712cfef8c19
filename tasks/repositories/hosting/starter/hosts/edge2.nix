{
  imports = [
    ../modules/edge
    ../modules/dns
  ];

  # A donated machine, with a BIOS and a smaller disk.
  hedgerow.bios = "/dev/sda";
  hedgerow.edge.cacheSize = "4g";

  system.stateVersion = "24.05";
}
