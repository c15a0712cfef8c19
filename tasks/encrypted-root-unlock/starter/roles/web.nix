{
  services.darkhttpd = {
    enable = true;
    address = "0.0.0.0";
    rootDir = "/state/www";
  };
  networking.firewall.allowedTCPPorts = [ 80 ];
}
