{ lib, station, ... }:
let
  uplinks = lib.filterAttrs (_: interface: interface ? gateway) station.interfaces;
in
{
  networking = {
    useNetworkd = station.backend == "networkd";
    useDHCP = false;
    firewall.enable = station.firewall or true;
    interfaces = lib.mapAttrs (_: interface: {
      ipv4.addresses = [ { inherit (interface) address prefixLength; } ];
    }) station.interfaces;
    defaultGateway = lib.mkMerge (
      lib.mapAttrsToList (name: interface: {
        address = interface.gateway;
        interface = name;
      }) uplinks
    );
  };

  # The mast's radio can be down for days.
  systemd.network.wait-online.anyInterface = true;
  systemd.network.wait-online.timeout = 0;
}
