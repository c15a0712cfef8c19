# The content of the two NAT tables, and the forwarding that goes with them.
{
  lib,
  nft,
  site,
  interfacesWith,
}:
let
  inherit (nft) each;
  uplink = site.uplink.interface;
  masqueraded = interfacesWith "masquerade";

  forwards = lib.imap1 (
    number: forward: forward // { map = "site-forward-${toString number}"; }
  ) site.forwards;
  eachForward = f: each forwards (forward: each forward.protocols (f forward));
  host = forward: (nft.network forward.to).address;

  # Given a range, dnat would pick any port of it, so shifts are spelt out.
  shifts = forward: forward.toPort != null && !lib.isInt forward.port;
  portMap =
    forward:
    let
      inherit (nft.portEnds forward.port) first last;
      element = i: "${toString (first + i)} : ${host forward} . ${toString (forward.toPort + i)}";
    in
    assert lib.assertMsg (
      forward.toPort + last - first <= 65535
    ) "the forward of ${forward.port} to ${forward.to} runs past port 65535";
    ''
      map ${forward.map} {
        type inet_service : ipv4_addr . inet_service
        elements = { ${lib.concatStringsSep ", " (lib.genList element (last - first + 1))} }
      }
    '';

  publish =
    forward: protocol:
    let
      target =
        if shifts forward then
          "dnat ip to ${protocol} dport map @${forward.map}"
        else if forward.toPort == null then
          "dnat to ${host forward}"
        else
          "dnat to ${host forward}:${toString forward.toPort}";
      rewrite = "${nft.daddr forward.address} ${protocol} dport ${nft.ports forward.port} ${target}";
    in
    ''
      ${
        if forward.sources == [ ] then
          "${nft.iifname uplink} ${rewrite}"
        else
          each (nft.onlyIPv4 forward.sources) (
            network: "${nft.iifname uplink} ${nft.saddr network} ${rewrite}"
          )
      }
      ${each (nft.onlyIPv4 forward.hairpin) (
        network: "iifname != ${nft.interface uplink} ${nft.saddr network} ${rewrite}"
      )}
    '';

  rewritten =
    forward: protocol:
    nft.words [
      (nft.daddr forward.to)
      "meta l4proto ${protocol}"
      "ct status dnat"
      "ct original ${nft.daddr forward.address}"
      "ct original proto-dst ${nft.ports forward.port}"
    ];

  # Host for host: the bits that the netmask of `to` leaves open are kept.
  netmap =
    statement: field: from: to:
    let
      old = nft.network from;
      new = nft.network to;
      rewrite =
        if new.isHost then
          "to ${new.address}"
        else if old.prefix != null && new.prefix != null then
          "ip prefix to ip ${field} map { ${old.prefix} : ${new.prefix} }"
        else
          "to ip ${field} & ${new.hostmask} | ${new.address}";
    in
    "${nft.inNetwork field from} ${statement} ${rewrite}";

  captureDns = each (interfacesWith "captureDns") (
    name:
    each [ "tcp" "udp" ] (
      protocol: "${nft.iifname name} ${protocol} dport 53 fib daddr type != local redirect"
    )
  );
in
{
  ipv4 = ''
    ${each (lib.filter shifts forwards) portMap}

    chain site-dnat {
      type nat hook prerouting priority dstnat; policy accept;
      ${eachForward publish}
      ${each site.aliases (
        alias: "${nft.iifname alias.interface} ${netmap "dnat" "daddr" alias.outside alias.inside}"
      )}
      ${captureDns}
      # What was rewritten above doesn't get here, and so isn't masqueraded.
      ${each masqueraded (name: "${nft.iifname name} meta mark set 1")}
    }

    chain site-snat {
      type nat hook postrouting priority srcnat; policy accept;
      ${eachForward (
        forward: protocol:
        each (nft.onlyIPv4 forward.hairpin) (
          network: "${nft.saddr network} ${rewritten forward protocol} masquerade"
        )
      )}
      ${each site.aliases (
        alias: "${nft.oifname alias.interface} ${netmap "snat" "saddr" alias.inside alias.outside}"
      )}
      ${lib.optionalString (masqueraded != [ ])
        "meta mark 1 ${nft.oifname uplink} ${
          if site.uplink.natAddress == null then "masquerade" else "snat to ${site.uplink.natAddress}"
        }"
      }
    }
  '';

  ipv6 = ''
    chain site-dnat {
      type nat hook prerouting priority dstnat; policy accept;
      ${captureDns}
    }
  '';

  # For the forward chain, after the site's rules.
  admitted = ''
    ${eachForward (forward: protocol: "${rewritten forward protocol} accept")}
    ${each masqueraded (name: "meta nfproto ipv4 ${nft.iifname name} ${nft.oifname uplink} accept")}
  '';
}
