{
  uplink = {
    interface = "wwan0";
    addresses = [ "198.51.100.66/30" ];
    gateways = [ "198.51.100.65" ];
  };
  links.lan0 = [ "10.3.10.1/24" ];
  zones.sensors.interfaces = [ "lan0" ];
  rules = [
    {
      from = "sensors";
      to = "wan";
      protocols = [ "tcp" ];
      ports = [ 8883 ];
      comment = "The carrier translates our addresses";
    }
  ];
}
