{
  machine = {
    firmware = "bios";
    cores = 4;
    memoryGiB = 8;
  };

  system.stateVersion = "24.05";
}
