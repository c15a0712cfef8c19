{ host, ... }:
let
  inherit (host) service;
in
{
  networking = {
    useNetworkd = true;
    useDHCP = false;
    interfaces.${service.interface}.ipv4.addresses = [ { inherit (service) address prefixLength; } ];
    defaultGateway = {
      address = service.gateway;
      inherit (service) interface;
    };
    nameservers = [ "192.0.2.53" ];
  };
}
