{ config, lib, ... }:
with lib;
let
  fleet = config.fleet;
  me = fleet.self;
  public = me.publicAddress != null;

  route = cidr: {
    address = head (splitString "/" cidr);
    prefixLength = toInt (last (splitString "/" cidr));
    via = fleet.gateway;
  };
in
{
  networking = {
    domain = fleet.domain;
    nameservers = fleet.nameservers;
    timeServers = fleet.timeServers;
    useDHCP = false;
    # The hosting company has none on the private network, and we never asked for it outside.
    enableIPv6 = false;
    usePredictableInterfaceNames = false;

    interfaces.eth0.ipv4 = {
      addresses = [
        {
          address = me.address;
          prefixLength = (route fleet.networks.core).prefixLength;
        }
      ];
      # Hosts whose default route is the Internet still have to answer the office.
      routes = optionals public (map route (attrValues (removeAttrs fleet.networks [ "core" ])));
    };

    interfaces.eth1 = mkIf public {
      ipv4.addresses = [
        {
          address = me.publicAddress;
          prefixLength = 24;
        }
      ];
    };

    defaultGateway =
      if public then
        {
          address = fleet.publicGateway;
          interface = "eth1";
        }
      else
        {
          address = fleet.gateway;
          interface = "eth0";
        };

    hosts = mapAttrs' (name: host: nameValuePair host.address (host.names ++ [ name ])) fleet.hosts;
  };
}
