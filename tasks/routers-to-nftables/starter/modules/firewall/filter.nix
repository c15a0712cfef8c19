{ lib, site }:
let
  each = list: f: lib.concatMapStringsSep "\n" f list;
  families = [
    {
      tool = "iptables -w";
      own = lib.filter (network: !lib.hasInfix ":" network);
      icmp = "icmp";
      prohibited = "icmp-admin-prohibited";
    }
    {
      tool = "ip6tables -w";
      own = lib.filter (lib.hasInfix ":");
      icmp = "ipv6-icmp";
      prohibited = "icmp6-adm-prohibited";
    }
  ];
  members = zone: if zone == "wan" then [ site.uplink.interface ] else site.zones.${zone}.interfaces;

  commands =
    number: rule: family:
    let
      chain = "site-rule-${toString number}";
      networks = flag: list: if list == [ ] then [ "" ] else map (n: "${flag} ${n}") (family.own list);
      service =
        protocol:
        if protocol == "icmp" then
          [ "-p ${family.icmp}" ]
        else if rule.ports != [ ] && (protocol == "tcp" || protocol == "udp") then
          map (port: "-p ${protocol} --dport ${toString port}") rule.ports
        else
          [ "-p ${protocol}" ];
      matches = lib.cartesianProduct {
        source = networks "-s" rule.sources;
        destination = networks "-d" rule.destinations;
        service = if rule.protocols == [ ] then [ "" ] else lib.concatMap service rule.protocols;
      };
      paths = lib.cartesianProduct {
        from = map (name: "-i ${name}") (members rule.from);
        to =
          if rule.to == "router" || rule.to == "any" then
            [ "" ]
          else
            map (name: "-o ${name}") (members rule.to);
      };
      target =
        if rule.action == "reject" then
          "REJECT --reject-with ${family.prohibited}"
        else
          lib.toUpper rule.action;
      parent = if rule.to == "router" then "nixos-fw" else "site-forward";
      comment = lib.optionalString (
        rule.comment != ""
      ) "-m comment --comment ${lib.escapeShellArg rule.comment}";
    in
    ''
      ${family.tool} -N ${chain} 2>/dev/null || ${family.tool} -F ${chain}
      ${each (family.own rule.except) (n: "${family.tool} -A ${chain} -s ${n} -j RETURN")}
      ${each matches (m: "${family.tool} -A ${chain} ${toString (lib.attrValues m)} -j ${target}")}
      ${each paths (p: "${family.tool} -A ${parent} ${p.from} ${p.to} ${comment} -j ${chain}")}
    '';
in
''
  ${each families (
    family: each (family.own site.blocked) (n: "${family.tool} -t raw -A site-blocked -s ${n} -j DROP")
  )}
  ${each (lib.attrNames site.tunnels) (
    name:
    "ip46tables -t mangle -A site-mss -o ${name} -p tcp --tcp-flags SYN,RST SYN -j TCPMSS --clamp-mss-to-pmtu"
  )}
  ip46tables -A site-forward -m conntrack --ctstate ESTABLISHED,RELATED -j ACCEPT
  ${lib.concatLines (lib.imap1 (number: rule: each families (commands number rule)) site.rules)}
''
