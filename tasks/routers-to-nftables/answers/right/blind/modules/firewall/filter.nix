# site.rules, as a chain for each rule and the jumps to those chains.
{ lib, site }:
let
  nft = import ./syntax.nix { inherit lib; };
  inherit (nft) each words;

  families = [
    {
      name = "ipv4";
      own = nft.onlyIPv4;
      icmp = "icmp";
    }
    {
      name = "ipv6";
      own = lib.filter nft.isIPv6;
      icmp = "ipv6-icmp";
    }
  ];
  members = zone: if zone == "wan" then [ site.uplink.interface ] else site.zones.${zone}.interfaces;

  decisions =
    rule: family:
    let
      networks = match: list: if list == [ ] then [ "" ] else map match (family.own list);
      service =
        protocol:
        if protocol == "icmp" then
          [ "meta l4proto ${family.icmp}" ]
        else if rule.ports != [ ] && (protocol == "tcp" || protocol == "udp") then
          map (port: "${protocol} dport ${nft.ports port}") rule.ports
        else
          [ "meta l4proto ${protocol}" ];
      matches = lib.cartesianProduct {
        source = networks nft.saddr rule.sources;
        destination = networks nft.daddr rule.destinations;
        service = if rule.protocols == [ ] then [ "" ] else lib.concatMap service rule.protocols;
      };
      verdict = if rule.action == "reject" then "reject with icmpx type admin-prohibited" else rule.action;
    in
    each matches (
      m:
      words [
        "meta nfproto ${family.name}"
        m.source
        m.destination
        m.service
        verdict
      ]
    );

  chain = rule: ''
    chain ${rule.chain} {
      ${each rule.except (network: "${nft.saddr network} return")}
      ${each families (decisions rule)}
    }
  '';

  jumps =
    rule:
    let
      paths = lib.cartesianProduct {
        from = map nft.iif (members rule.from);
        to = if rule.to == "router" || rule.to == "any" then [ "" ] else map nft.oif (members rule.to);
      };
    in
    each paths (
      path:
      words [
        path.from
        path.to
        "jump ${rule.chain}"
        (nft.comment rule.comment)
      ]
    );

  rules = lib.partition (rule: rule.to == "router") (
    lib.imap1 (number: rule: rule // { chain = "site-rule-${toString number}"; }) site.rules
  );
  render = list: {
    chains = each list chain;
    jumps = each list jumps;
  };
in
{
  input = render rules.right;
  forward = render rules.wrong;
}
