# The inventory after a busy month. It adds, changes and removes something of each kind that a deploy can.
lib: today:
let
  inherit (today.machines) core;
in
lib.recursiveUpdate today {
  networks.guest.limit = null;
  networks.labs.limit = 6;

  stretches.boat = {
    id = 1016;
    port = 4789;
    peers = [ "10.20.3.2" "10.20.3.4" ];
  };

  devices = {
    sem-stage.mac = "02:80:a3:77:01:13";
    toc = { behind = null; silent = false; };
    titrator = { description = "Titrator"; network = "labs"; host = 63; behind = "ms0"; };
  };

  routes.border = lib.take 3 today.routes.border ++ [
    { to = "172.22.0.0/17"; via = "192.0.2.31"; mtu = 1300; }
    { to = "172.23.0.0/16"; via = "100.64.0.1"; link = "dmz0"; }
    { to = "2001:db8:dead::/48"; discard = true; }
  ];
  routes.core = lib.filter (route: route.metric or 0 != 10) today.routes.core ++ [
    { to = "10.20.49.0/24"; link = "radio0"; }
    { to = "10.20.50.7"; via = "10.20.16.77"; }
    { to = "10.20.33.0/24"; via = "10.20.1.9"; metric = 5; }
    { to = "2001:db8:20:33::/64"; via = "fe80::33"; link = "srv0"; metric = 500; mtu = 1400; }
    { to = "10.20.48.0/24"; discard = true; }
  ];
  routes.labgw = [ { to = "192.168.3.0/24"; via = "10.20.40.20"; } ];

  steering = [
    { from = "10.20.64.0/28"; uplink = "research"; }
    { from = "10.20.16.0/22"; udp = 33440; uplink = "cable"; }
    { from = "10.20.16.0/24"; to = "198.51.100.192/28"; uplink = "research"; strict = true; }
    { from = "10.20.0.0/16"; to = "198.51.100.192/26"; uplink = "cable"; }
    { from = "10.20.32.0/24"; uplink = "research"; strict = true; }
    { from = "10.20.64.0/22"; uplink = "cable"; strict = true; }
    { from = "10.20.64.0/21"; uplink = "research"; }
  ];
}
// {
  machines = today.machines // {
    core = core // {
      links = removeAttrs core.links [ "gw-vrrp" "mgmt0" ] // {
        br-office = core.links.br-office // { aliases = [ 2 ]; ports = [ "east0" "north0" ]; };
        gw-cluster = { network = "cluster"; host = 254; on = "cls0"; mac = "00:00:5e:00:01:20"; };
      };
    };
  };
}
