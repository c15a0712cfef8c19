{
  mirror = {
    address = "192.0.2.20";
    prefixLength = 24;
    stateVersion = "24.05";
  };
  workshop = {
    address = "10.10.0.20";
    prefixLength = 16;
    stateVersion = "25.05";
  };
}
