{
  machine = {
    cores = 2;
    memoryGiB = 4;
  };

  system.stateVersion = "24.11";
}
