{
  imports = [ ../modules/database ];

  services.postgresql.settings = {
    max_connections = 200;
    shared_buffers = "64MB";
  };

  system.stateVersion = "24.05";
}
