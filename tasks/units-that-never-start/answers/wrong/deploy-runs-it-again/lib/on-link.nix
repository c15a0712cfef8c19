# Starts a service once one interface has its addresses.
config: interface:
if config.networking.useNetworkd then
  {
    wantedBy = [ "systemd-networkd.service" ];
    requires = [ "systemd-networkd-wait-online@${interface}.service" ];
    after = [ "systemd-networkd-wait-online@${interface}.service" ];
  }
else
  {
    wantedBy = [ "network-addresses-${interface}.service" ];
    after = [ "network-addresses-${interface}.service" ];
  }
