{
  transit = {
    description = "Between the border and the core";
    ipv4 = "10.20.0.0/29";
    ipv6 = "2001:db8:20:f::/64";
    router = "border";
  };

  dmz = {
    description = "Public servers";
    ipv4 = "192.0.2.0/26";
    ipv6 = "2001:db8:20:d::/64";
    router = "border";
  };

  servers = {
    description = "Machine room";
    ipv4 = "10.20.1.0/24";
    ipv6 = "2001:db8:20:1::/64";
    router = "core";
  };

  mgmt = {
    description = "Switches, UPSes and service processors";
    ipv4 = "10.20.2.0/24";
    router = "core";
    dhcp.leaseTime = "24h";
  };

  radio = {
    description = "Radio links to the boathouse and the lake station";
    ipv4 = "10.20.3.0/28";
    router = "core";
    # Room for the office network inside VXLAN.
    mtu = 1600;
  };

  labs = {
    description = "Wall sockets in the laboratory wing";
    ipv4 = "10.20.8.0/24";
    router = "core";
    dhcp = {
      pool = {
        first = 100;
        last = 199;
      };
      search = [ "ad.local" ];
    };
  };

  office = {
    description = "Desks, printers and door controllers in both wings";
    ipv4 = "10.20.16.0/22";
    ipv6 = "2001:db8:20:16::/64";
    router = "core";
    dhcp = {
      pool = {
        first = 256;
        last = 999;
      };
      leaseTime = "8h";
      search = [ "ad.local" ];
    };
  };

  cluster = {
    description = "Compute nodes";
    ipv4 = "10.20.32.0/24";
    ipv6 = "2001:db8:20:32::/64";
    router = "core";
    mtu = 9000;
    dhcp.leaseTime = "infinite";
  };

  guest = {
    description = "Visitors' wireless and the guest house";
    ipv4 = "10.20.64.0/22";
    router = "core";
    limit = 8;
    dhcp = {
      local = true;
      pool = {
        first = 10;
        last = 1000;
      };
      leaseTime = "1h";
    };
  };

  # Behind the lab gateway.

  microscopy = {
    description = "Confocal and electron microscopes, in two rooms";
    ipv4 = "10.20.40.0/24";
    router = "labgw";
    dhcp = {
      local = true;
      pool = {
        first = 200;
        last = 220;
      };
    };
  };

  massspec = {
    description = "Mass spectrometers. The vendor fixes the addresses";
    ipv4 = "192.168.1.0/24";
    router = "labgw";
    hidden = true;
  };

  field = {
    description = "Loggers back from the lake, on the bench adapter";
    ipv4 = "10.20.42.0/24";
    router = "labgw";
    # The loggers' modems drop anything longer.
    mtu = 1280;
    dhcp = {
      local = true;
      pool = {
        first = 50;
        last = 99;
      };
      leaseTime = "10m";
    };
  };

  legacy = {
    description = "Instruments that can't be patched or renumbered";
    ipv4 = "10.20.43.0/29";
    router = "labgw";
  };
}
