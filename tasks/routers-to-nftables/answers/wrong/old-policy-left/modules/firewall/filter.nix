{ lib, site }:
let
  inherit (import ./syntax.nix lib)
    each
    interface
    address
    ports
    ;
  members = zone: if zone == "wan" then [ site.uplink.interface ] else site.zones.${zone}.interfaces;
  rules = lib.imap1 (number: rule: rule // { chain = "site-rule-${toString number}"; }) site.rules;

  chain =
    rule:
    let
      networks = side: list: if list == [ ] then [ "" ] else map (address side) list;
      service =
        protocol:
        if protocol == "icmp" then
          [
            "meta nfproto ipv4 meta l4proto icmp"
            "meta nfproto ipv6 meta l4proto ipv6-icmp"
          ]
        else if rule.ports != [ ] && (protocol == "tcp" || protocol == "udp") then
          map (port: "${protocol} dport ${ports port}") rule.ports
        else
          [ "meta l4proto ${protocol}" ];
      matches = lib.mapCartesianProduct (match: toString (lib.attrValues match)) {
        source = networks "saddr" rule.sources;
        destination = networks "daddr" rule.destinations;
        service = if rule.protocols == [ ] then [ "" ] else lib.concatMap service rule.protocols;
      };
      oneFamily = match: lib.match ".*(ip |ipv4 ).*" match == null || lib.match ".*(ip6 |ipv6 ).*" match == null;
      verdict = if rule.action == "reject" then "reject with icmpx admin-prohibited" else rule.action;
    in
    ''
      chain ${rule.chain} {
        ${each rule.except (network: "${address "saddr" network} return")}
        ${each (lib.filter oneFamily matches) (match: "${match} ${verdict}")}
      }
    '';

  paths =
    rule:
    lib.cartesianProduct {
      from = map (name: "iifname ${interface name}") (members rule.from);
      to =
        if rule.to == "router" || rule.to == "any" then
          [ "" ]
        else
          map (name: "oifname ${interface name}") (members rule.to);
    };
in
{
  chains = each rules chain;
  jumps =
    wanted: each (lib.filter wanted rules) (rule: each (paths rule) (p: "${p.from} ${p.to} jump ${rule.chain}"));
}
