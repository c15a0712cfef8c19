{
  imports = [
    ../modules/edge
    ../modules/dns
  ];

  system.stateVersion = "23.11";
}
