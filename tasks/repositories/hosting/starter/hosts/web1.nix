{
  imports = [ ../modules/web ];

  system.stateVersion = "23.11";
}
