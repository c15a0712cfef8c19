{
  machine = {
    cores = 4;
    memoryGiB = 8;
  };

  system.stateVersion = "25.05";
}
