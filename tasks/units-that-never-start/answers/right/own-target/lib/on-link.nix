# Starts a service once one interface has its addresses.
config: interface:
if config.networking.useNetworkd then
  {
    wantedBy = [ "systemd-networkd.service" ];
    after = [ "systemd-networkd.service" ];
    preStart = "${config.systemd.package}/lib/systemd/systemd-networkd-wait-online --interface=${interface} --timeout=0";
  }
else
  {
    wantedBy = [ "network-addresses-${interface}.service" ];
    after = [ "network-addresses-${interface}.service" ];
  }
