# Turns flows.nix into rules, and keeps accounts from connecting to what they have no business with.
{ config, lib, ... }:
let
  inherit (lib) mkOption types;
  inherit (config) fleet;
  cfg = config.firewall;

  flow.options = {
    from = mkOption {
      type = types.nonEmptyListOf types.str;
      description = "Roles, networks, or \"anywhere\".";
    };
    to = mkOption {
      type = types.nonEmptyListOf types.str;
      description = "Roles.";
    };
    tcp = mkOption {
      type = types.nonEmptyListOf types.port;
      description = "Ports.";
    };
    why = mkOption {
      type = types.str;
      description = "For whoever wonders if it can go.";
    };
  };

  sources =
    name:
    if name == "anywhere" then
      [ "0.0.0.0/0" ]
    else if fleet.networks ? ${name} then
      [ fleet.networks.${name} ]
    else
      map (host: host.address) (fleet.withRole name);

  towards = role: lib.filterAttrs (_: each: lib.elem role each.to) cfg.flows;
  ports = each: "-p tcp -m multiport --dports ${lib.concatMapStringsSep "," toString each.tcp}";

  inbound =
    name: each:
    map (
      source: "iptables -w -A nixos-fw -s ${source} ${ports each} -m comment --comment ${name} -j nixos-fw-accept"
    ) (lib.concatMap sources each.from);

  # What a confined account may still reach of our own networks.
  permitted =
    name:
    let
      each = cfg.flows.${name};
    in
    map (host: "-d ${host.address} ${ports each}") (lib.concatMap fleet.withRole each.to);

  resolvers = lib.concatMap (server: [
    "-d ${server} -p udp --dport 53"
    "-d ${server} -p tcp --dport 53"
  ]) fleet.nameservers;

  private = [
    "10.0.0.0/8"
    "127.0.0.0/8"
    "169.254.0.0/16"
    "172.16.0.0/12"
    "192.168.0.0/16"
  ];

  outbound =
    account: confined:
    let
      rule = text: "iptables -w -A confined -m owner --uid-owner ${account} ${text}";
    in
    map (match: rule "${match} -j RETURN") (resolvers ++ lib.concatMap permitted confined.flows)
    ++ map (network: rule "-d ${network} -j REJECT") private;
in
{
  options.firewall = {
    flows = mkOption {
      type = types.attrsOf (types.submodule flow);
      description = "The whole fleet's.";
    };
    confine = mkOption {
      default = { };
      description = "Accounts that may open connections to the Internet, but to no private address except by these flows.";
      type = types.attrsOf (
        types.submodule {
          options.flows = mkOption {
            type = types.listOf (types.enum (lib.attrNames cfg.flows));
            default = [ ];
            description = "Names in flows.nix.";
          };
        }
      );
    };
  };

  config = {
    firewall.flows = import ../flows.nix;

    assertions = lib.concatLists (
      lib.mapAttrsToList (
        name: each:
        map (end: {
          assertion = sources end != [ ];
          message = "flows.nix: ${name} names ${end}, which is neither a network nor any host's role.";
        }) (each.from ++ each.to)
      ) cfg.flows
    );

    networking.firewall = {
      allowPing = true;
      # A refusal at once lets the edges try the other app host.
      rejectPackets = fleet.self.publicAddress == null;

      extraCommands = ''
        ${lib.concatLines (lib.concatLists (lib.mapAttrsToList inbound (towards fleet.self.role)))}
        iptables -w -N confined 2>/dev/null || iptables -w -F confined
        iptables -w -A confined -m conntrack --ctstate ESTABLISHED,RELATED -j RETURN
        ${lib.concatLines (lib.concatLists (lib.mapAttrsToList outbound cfg.confine))}
        iptables -w -C OUTPUT -j confined 2>/dev/null || iptables -w -A OUTPUT -j confined
      '';
    };
  };
}
