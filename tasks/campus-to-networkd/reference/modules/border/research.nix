# The uplink to the national research network.
{ config, ... }:
let
  cfg = config.campus.uplinks.research;
in
{
  systemd.network.networks."40-${cfg.interface}" = {
    name = cfg.interface;
    networkConfig = {
      ConfigureWithoutCarrier = true;
      # networkd turns the kernel's accept_ra off. With that gone from our sysctls, a rollback applies its own again.
      IPv6AcceptRA = true;
    };
    ipv6AcceptRAConfig = {
      UseAutonomousPrefix = false;
      DHCPv6Client = false;
    };
    addresses = [
      { Address = cfg.address; }
      {
        Address = cfg.address6;
        DuplicateAddressDetection = "none";
      }
    ];
    routes = [
      {
        Gateway = cfg.gateway;
        Metric = 100;
      }
      {
        Gateway = cfg.gateway;
        Table = "research";
      }
    ];
  };
}
