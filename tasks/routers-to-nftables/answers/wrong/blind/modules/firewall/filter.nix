# The content of the inet table that passes, drops and refuses packets.
{
  lib,
  nft,
  site,
  firewall,
  admitted,
}:
let
  inherit (nft) each;
  families = [
    {
      name = "ipv4";
      own = nft.onlyIPv4;
      icmp = "icmp";
    }
    {
      name = "ipv6";
      own = nft.onlyIPv6;
      icmp = "ipv6-icmp";
    }
  ];
  members = zone: if zone == "wan" then [ site.uplink.interface ] else site.zones.${zone}.interfaces;

  rules = lib.imap1 (number: rule: rule // { chain = "site-rule-${toString number}"; }) site.rules;

  decide =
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
      nft.words [
        "meta nfproto ${family.name}"
        m.source
        m.destination
        m.service
        verdict
      ]
    );

  ruleChain = rule: ''
    chain ${rule.chain} {
      ${each rule.except (network: "${nft.saddr network} return")}
      ${each families (decide rule)}
    }
  '';

  jumps =
    rule:
    let
      paths = lib.cartesianProduct {
        from = map nft.iifname (members rule.from);
        to = if rule.to == "router" || rule.to == "any" then [ "" ] else map nft.oifname (members rule.to);
      };
    in
    each paths (
      path:
      nft.words [
        path.from
        path.to
        "jump ${rule.chain}"
        (nft.comment rule.comment)
      ]
    );
  toRouter = lib.partition (rule: rule.to == "router") rules;

  openPorts =
    name: open:
    let
      allow =
        protocol: single: ranges:
        map (
          port:
          nft.words [
            (lib.optionalString (name != "default") (nft.iifname name))
            "${protocol} dport ${nft.ports port} accept"
          ]
        ) (single ++ map (range: "${toString range.from}:${toString range.to}") ranges);
    in
    allow "tcp" open.allowedTCPPorts open.allowedTCPPortRanges
    ++ allow "udp" open.allowedUDPPorts open.allowedUDPPortRanges;
in
''
  # Filled by nixos-firewall-tool.
  set temp-ports {
    type inet_proto . inet_service
    flags interval
    auto-merge
  }

  ${each rules ruleChain}

  chain site-blocked {
    type filter hook prerouting priority raw; policy accept;
    ${each site.blocked (network: "${nft.saddr network} drop")}
  }

  ${lib.optionalString (firewall.checkReversePath != false) ''
    chain rpfilter {
      type filter hook prerouting priority mangle; policy drop;
      fib saddr . mark ${
        lib.optionalString (firewall.checkReversePath != "loose") ". iif "
      }oif exists accept
      ip6 saddr :: accept
      meta nfproto ipv4 udp sport 67 udp dport 68 accept
      ip saddr 0.0.0.0 ip daddr 255.255.255.255 udp sport 68 udp dport 67 accept
      ${firewall.extraReversePathFilterRules}
      ${lib.optionalString firewall.logReversePathDrops ''log level info prefix "rpfilter drop: "''}
    }
  ''}

  chain input {
    type filter hook input priority filter; policy drop;
    ${each firewall.trustedInterfaces (name: "${nft.iifname name} accept")}
    ct state established,related accept
    ${lib.concatLines (lib.concatLists (lib.mapAttrsToList openPorts firewall.allInterfaces))}
    meta l4proto . th dport @temp-ports accept
    ${lib.optionalString firewall.allowPing (
      nft.words [
        "meta nfproto ipv4 icmp type echo-request"
        (lib.optionalString (firewall.pingLimit != null) "limit rate ${firewall.pingLimit}")
        "accept"
      ]
    )}
    meta nfproto ipv6 icmpv6 type { nd-redirect, 139 } drop
    meta nfproto ipv6 meta l4proto ipv6-icmp accept
    ip6 daddr fe80::/64 udp dport 546 accept

    ${each toRouter.right jumps}
    ${firewall.extraInputRules}

    ${lib.optionalString firewall.logRefusedConnections ''
      tcp flags & (fin | syn | rst | ack) == syn log level info prefix "refused connection: "
    ''}
    ${lib.optionalString firewall.logRefusedPackets ''
      ${lib.optionalString firewall.logRefusedUnicastsOnly "meta pkttype host "}log level info prefix "refused packet: "
    ''}
    ${lib.optionalString firewall.rejectPackets ''
      tcp flags & (fin | syn | rst | ack) != syn reject with tcp reset
      reject
    ''}
  }

  chain site-mss {
    type filter hook forward priority mangle; policy accept;
    ${each (lib.attrNames site.tunnels) (
      name: "${nft.oifname name} tcp flags & (syn | rst) == syn tcp option maxseg size set rt mtu"
    )}
  }

  chain forward {
    type filter hook forward priority filter; policy drop;
    ct state established,related accept
    ${each toRouter.wrong jumps}
    ${admitted}
    ${firewall.extraForwardRules}
  }
''
