# The second uplink: a business cable line, with one address by DHCP and no IPv6.
{ config, ... }:
let
  cfg = config.campus.uplinks.cable;
in
{
  systemd.network.networks."40-${cfg.interface}" = {
    name = cfg.interface;
    linkConfig.MACAddress = cfg.mac;
    networkConfig = {
      DHCP = "ipv4";
      LinkLocalAddressing = "no";
      IPv6AcceptRA = false;
      IgnoreCarrierLoss = false;
    };
    dhcpV4Config = {
      ClientIdentifier = "mac";
      VendorClassIdentifier = cfg.class;
      RouteMetric = 200;
      UseMTU = true;
      SendRelease = false;
      UseHostname = false;
      # These would also get routes of their own over the cable.
      UseDNS = false;
      UseNTP = false;
    };
    routes = [
      {
        Gateway = "_dhcp4";
        Table = "cable";
      }
    ];
  };
  boot.kernel.sysctl."net.ipv6.conf.${cfg.interface}.disable_ipv6" = 1;
}
