{ lib, site }:
let
  each = list: f: lib.concatMapStringsSep "\n" f list;
  uplink = site.uplink.interface;
  dnat = "iptables -w -t nat -A site-dnat";
  snat = "iptables -w -t nat -A site-snat";

  target =
    forward:
    let
      ends = map lib.toInt (lib.splitString ":" forward.port);
      last = forward.toPort + lib.last ends - lib.head ends;
    in
    if forward.toPort == null then
      forward.to
    else if lib.isInt forward.port then
      "${forward.to}:${toString forward.toPort}"
    else
      "${forward.to}:${toString forward.toPort}-${toString last}/${toString (lib.head ends)}";

  publish =
    forward: protocol:
    let
      port = toString forward.port;
      rewrite = "-d ${forward.address} -p ${protocol} --dport ${port} -j DNAT --to-destination ${target forward}";
      rewritten = "-d ${forward.to} -p ${protocol} -m conntrack --ctstate DNAT --ctorigdst ${forward.address} --ctorigdstport ${port}";
      sources = if forward.sources == [ ] then [ "0.0.0.0/0" ] else forward.sources;
    in
    ''
      ${each sources (network: "${dnat} -i ${uplink} -s ${network} ${rewrite}")}
      ${each forward.hairpin (network: ''
        ${dnat} ! -i ${uplink} -s ${network} ${rewrite}
        ${snat} -s ${network} ${rewritten} -j MASQUERADE
      '')}
      iptables -w -A site-forward ${rewritten} -j ACCEPT
    '';

  captured = lib.concatMap (zone: lib.optionals zone.captureDns zone.interfaces) (
    lib.attrValues site.zones
  );
in
''
  ${each site.forwards (forward: each forward.protocols (publish forward))}
  ${each site.aliases (alias: ''
    ${dnat} -i ${alias.interface} -d ${alias.outside} -j NETMAP --to ${alias.inside}
    ${snat} -o ${alias.interface} -s ${alias.inside} -j NETMAP --to ${alias.outside}
  '')}
  ${each captured (
    name:
    each [ "tcp" "udp" ] (
      protocol:
      "ip46tables -t nat -A site-dnat -i ${name} -p ${protocol} --dport 53 -m addrtype ! --dst-type LOCAL -j REDIRECT"
    )
  )}
''
