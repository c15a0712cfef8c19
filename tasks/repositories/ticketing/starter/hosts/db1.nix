{
  machine = {
    cores = 8;
    memoryGiB = 32;
    volumes."/var/lib/postgresql" = "postgresql";
  };

  system.stateVersion = "25.11";
}
