# The uplink to the national research network.
{ config, ip, ... }:
let
  cfg = config.campus.uplinks.research;
in
{
  networking.interfaces.${cfg.interface} = {
    ipv4.addresses = [ (ip.parse cfg.address) ];
    ipv6.addresses = [ (ip.parse cfg.address6) ];
    ipv4.routes = [
      {
        address = "0.0.0.0";
        prefixLength = 0;
        via = cfg.gateway;
        options.table = "research";
      }
    ];
  };

  networking.defaultGateway = {
    address = cfg.gateway;
    metric = 100;
  };

  boot.kernel.sysctl = {
    "net.ipv6.conf.${cfg.interface}.accept_ra" = 2;
    "net.ipv6.conf.${cfg.interface}.autoconf" = 0;
  };
}
