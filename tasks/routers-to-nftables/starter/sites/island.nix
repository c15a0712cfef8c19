{
  uplink = {
    interface = "wan0";
    addresses = [
      "198.51.100.34/29"
      "198.51.100.35/29"
      "2001:db8:ffff:2::2/64"
    ];
    gateways = [
      "198.51.100.33"
      "2001:db8:ffff:2::1"
    ];
    natAddress = "198.51.100.35";
  };
  links = {
    lan0 = [
      "10.2.10.1/24"
      "2001:db8:2:10::1/64"
    ];
    cam0 = [ "10.2.40.1/24" ];
  };
  tunnels.wg-harbour = {
    addresses = [ "10.255.0.2/30" ];
    port = 51820;
    peers = [
      {
        publicKey = "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=";
        endpoint = "198.51.100.2:51820";
        networks = [
          "10.1.0.0/16"
          "2001:db8:1::/48"
        ];
      }
    ];
  };
  refuse = true;
  zones = {
    office = {
      interfaces = [ "lan0" ];
      masquerade = true;
      udp = [ 53 ];
    };
    cameras.interfaces = [ "cam0" ];
    sites = {
      interfaces = [ "wg+" ];
      trusted = true;
    };
  };
  rules = [
    {
      from = "cameras";
      to = "router";
      protocols = [ "udp" ];
      ports = [ 123 ];
    }
    {
      from = "cameras";
      to = "router";
      action = "drop";
    }
    {
      from = "office";
      to = "sites";
    }
    {
      from = "office";
      to = "wan";
      sources = [ "2001:db8:2:10::/64" ];
    }
    {
      from = "sites";
      to = "cameras";
      protocols = [
        "tcp"
        "icmp"
      ];
      ports = [ 554 ];
    }
  ];
  forwards = [
    {
      address = "198.51.100.34";
      protocols = [ "udp" ];
      port = "5000:5009";
      to = "10.2.40.5";
      toPort = 6000;
    }
  ];
}
