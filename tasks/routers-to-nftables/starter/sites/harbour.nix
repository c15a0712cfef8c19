{
  uplink = {
    interface = "wan0";
    addresses = [
      "198.51.100.2/28"
      "198.51.100.3/28"
      "2001:db8:ffff:1::2/64"
    ];
    gateways = [
      "198.51.100.1"
      "2001:db8:ffff:1::1"
    ];
  };
  links = {
    lan0 = [
      "10.1.10.1/24"
      "2001:db8:1:10::1/64"
    ];
    dmz0 = [
      "10.1.20.1/24"
      "2001:db8:1:20::1/64"
    ];
    guest0 = [
      "10.1.30.1/24"
      "2001:db8:1:30::1/64"
    ];
  };
  tunnels = {
    wg-island = {
      addresses = [ "10.255.0.1/30" ];
      port = 51820;
      peers = [
        {
          publicKey = "BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBA=";
          networks = [
            "10.2.0.0/16"
            "2001:db8:2::/48"
          ];
        }
      ];
    };
    customs = {
      addresses = [ "10.255.1.1/30" ];
      port = 51821;
      peers = [
        {
          publicKey = "CCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCA=";
          networks = [ "192.168.77.0/24" ];
        }
      ];
    };
  };
  blocked = [ "192.0.2.64/26" ];
  zones = {
    office = {
      interfaces = [ "lan0" ];
      trusted = true;
      masquerade = true;
    };
    dmz.interfaces = [ "dmz0" ];
    guests = {
      interfaces = [ "guest0" ];
      masquerade = true;
      captureDns = true;
      tcp = [ 53 ];
      udp = [
        53
        67
      ];
    };
    sites = {
      interfaces = [ "wg+" ];
      tcp = [ 9100 ];
    };
    customs.interfaces = [ "customs" ];
  };
  rules = [
    {
      from = "guests";
      to = "wan";
      protocols = [ "tcp" ];
      ports = [ 25 ];
      action = "reject";
      comment = "Keeps our address off the spam lists";
    }
    {
      from = "office";
      to = "any";
      except = [ "10.1.10.192/26" ];
    }
    {
      from = "sites";
      to = "dmz";
    }
    {
      from = "wan";
      to = "dmz";
      protocols = [ "tcp" ];
      ports = [ 443 ];
      destinations = [ "2001:db8:1:20::10" ];
    }
    {
      from = "wan";
      to = "dmz";
      sources = [ "203.0.113.128/25" ];
      action = "drop";
    }
    {
      from = "customs";
      to = "dmz";
      protocols = [ "tcp" ];
      ports = [ "8440:8449" ];
      destinations = [ "10.1.20.12" ];
    }
  ];
  forwards = [
    {
      address = "198.51.100.2";
      port = 443;
      to = "10.1.20.10";
      hairpin = [ "10.1.0.0/16" ];
    }
    {
      address = "198.51.100.3";
      port = 2222;
      to = "10.1.20.11";
      toPort = 22;
      sources = [ "203.0.113.0/24" ];
    }
  ];
  aliases = [
    {
      interface = "customs";
      inside = "10.1.20.0/24";
      outside = "172.30.20.0/24";
    }
  ];
}
