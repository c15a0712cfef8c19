{
  machine = {
    cores = 4;
    memoryGiB = 8;
  };

  # Deployments are built here, and a rollback should not have to build again.
  nix.settings.keep-outputs = true;

  system.stateVersion = "24.11";
}
