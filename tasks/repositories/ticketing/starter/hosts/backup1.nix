{
  machine = {
    cores = 2;
    memoryGiB = 4;
    volumes."/srv/backup" = "backup";
  };

  system.stateVersion = "24.11";
}
