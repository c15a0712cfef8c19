{
  routes = {
    border = [
      {
        to = "10.20.0.0/16";
        via = "10.20.0.2";
      }
      {
        to = "2001:db8:20::/48";
        via = "2001:db8:20:f::2";
      }
      # Unused parts of our block would bounce between us and the research network.
      {
        to = "192.0.2.0/24";
        discard = true;
      }
      {
        to = "192.168.0.0/16";
        discard = true;
      }
      # The hydrology consortium, behind their appliance. Its tunnel loses longer packets without a word.
      {
        to = "172.22.0.0/16";
        via = "192.0.2.30";
        mtu = 1380;
      }
    ];

    core = [
      {
        to = "10.20.40.0/22";
        via = "10.20.8.10";
      }
      # The lake station: by radio, or else through the mobile router in the machine room.
      {
        to = "10.20.48.0/24";
        via = "10.20.3.3";
        metric = 10;
      }
      {
        to = "10.20.48.0/24";
        via = "10.20.1.9";
        metric = 20;
        mtu = 1400;
      }
      # The cluster's storage fabric, behind its head node.
      {
        to = "10.20.33.0/24";
        via = "10.20.32.2";
      }
      {
        to = "2001:db8:20:33::/64";
        via = "2001:db8:20:32::2";
      }
      {
        to = "10.20.0.0/16";
        discard = true;
      }
      {
        to = "2001:db8:20::/48";
        discard = true;
      }
    ];

    labgw = [
      # The buoy's own little network, when its controller is on the bench.
      {
        to = "192.168.2.0/24";
        via = "10.20.42.2";
      }
    ];

    files = [
      {
        to = "10.20.33.0/24";
        via = "10.20.32.2";
      }
    ];
  };

  stretches.boat = {
    machine = "core";
    bridge = "br-office";
    over = "radio0";
    id = 16;
    peers = [ "10.20.3.2" ];
  };
}
