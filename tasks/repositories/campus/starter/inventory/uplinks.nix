{
  uplinks = {
    research = {
      interface = "nren0";
      address = "198.51.100.2/30";
      gateway = "198.51.100.1";
      address6 = "2001:db8:ffff:20::2/64";
      nat = "192.0.2.200";
      # Two of their backbone routers.
      beacons = [
        "198.51.100.65"
        "198.51.100.66"
      ];
    };

    cable = {
      interface = "isp0";
      # Of the router that the provider sent us, which is in the basement.
      mac = "02:cb:1e:00:47:11";
      class = "business-4711";
    };
  };

  steering = [
    # The research network's terms of use don't cover visitors.
    {
      from = "10.20.64.0/22";
      uplink = "cable";
      strict = true;
    }
    # The publishers know us by our address, and lock the account when it shows up with another.
    {
      from = "10.20.16.0/22";
      to = "198.51.100.192/28";
      uplink = "research";
      strict = true;
    }
    # The off-site copy would eat our volume allowance.
    {
      from = "10.20.1.20";
      tcp = 8000;
      uplink = "cable";
    }
  ];

  # The way in while the research network is down.
  forwards = [
    {
      tcp = 2222;
      to = "bastion";
      port = 22;
    }
    {
      udp = 4500;
      to = "consortium-vpn";
    }
  ];
}
