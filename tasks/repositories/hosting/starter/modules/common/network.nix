{
  config,
  lib,
  fleet,
  ...
}:
let
  inherit (lib) mkOption types;

  self = fleet.hosts.${config.networking.hostName};

  address = network: [
    {
      address = self.${network};
      inherit (fleet.networks.${network}) prefixLength;
    }
  ];

  rules =
    _:
    { port, from }:
    map (host: "iptables -w -A nixos-fw -i eth0 -s ${host.back} -p tcp --dport ${toString port} -j nixos-fw-accept") (
      lib.concatMap fleet.withRole from
    );
in
{
  options.hedgerow.admit = mkOption {
    default = { };
    description = "TCP ports that are open on the back network, each to some of the other hosts.";
    type = types.attrsOf (
      types.submodule {
        options.port = mkOption { type = types.port; };
        options.from = mkOption {
          type = types.listOf (types.enum (lib.unique (lib.catAttrs "role" (lib.attrValues fleet.hosts))));
          description = "Roles. Mind that every member with a shell can connect from the shell host.";
        };
      }
    );
  };

  config.networking = {
    inherit (fleet) domain;
    useDHCP = false;
    usePredictableInterfaceNames = false;
    enableIPv6 = false;

    interfaces = {
      eth0.ipv4.addresses = address "back";
    }
    // lib.optionalAttrs (self ? public) { eth1.ipv4.addresses = address "public"; };

    defaultGateway = lib.mkIf (self ? public) {
      address = fleet.networks.public.gateway;
      interface = "eth1";
    };
    nameservers = lib.optional (self ? public) fleet.networks.public.gateway;

    # The hosts find each other even while the edges, which are the name servers, are down.
    hosts = lib.mapAttrs' (name: host: lib.nameValuePair host.back [ name ]) fleet.hosts;

    firewall.extraCommands = lib.concatLines (lib.concatLists (lib.mapAttrsToList rules config.hedgerow.admit));
  };
}
