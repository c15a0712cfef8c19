# Address translation, and the forwarding that comes with it. In each part the first match decides.
{ lib, site }:
let
  nft = import ./syntax.nix { inherit lib; };
  inherit (nft)
    each
    iif
    oif
    saddr
    daddr
    ;

  uplink = site.uplink.interface;
  interfacesWith =
    flag: lib.concatMap (zone: lib.optionals zone.${flag} zone.interfaces) (lib.attrValues site.zones);
  masqueraded = interfacesWith "masquerade";

  # Given a range, dnat picks any port of it, so a shifted range takes a map.
  target =
    forward: protocol:
    let
      inherit (nft.portRange forward.port) first last;
      shift = port: "${toString port} : ${toString (forward.toPort + port - first)}";
      shifted = lib.concatMapStringsSep ", " shift (lib.range first last);
    in
    if forward.toPort == null || forward.toPort == first then
      forward.to
    else if first == last then
      "${forward.to}:${toString forward.toPort}"
    else
      "${forward.to} : ${protocol} dport map { ${shifted} }";

  publish =
    forward: protocol:
    let
      port = nft.ports forward.port;
      rewrite = "${daddr forward.address} ${protocol} dport ${port} dnat ip to ${target forward protocol}";
      rewritten = "${daddr forward.to} meta l4proto ${protocol} ct status dnat ct original ip daddr ${nft.within forward.address} ct original proto-dst ${port}";
      hairpin = nft.onlyIPv4 forward.hairpin;
    in
    {
      dnat = ''
        ${
          if forward.sources == [ ] then
            "${iif uplink} ${rewrite}"
          else
            each (nft.onlyIPv4 forward.sources) (network: "${iif uplink} ${saddr network} ${rewrite}")
        }
        ${each hairpin (network: "iifname != ${nft.interface uplink} ${saddr network} ${rewrite}")}
      '';
      snat = each hairpin (network: "${saddr network} ${rewritten} masquerade");
      accept = "${rewritten} accept";
    };
  published = lib.concatMap (forward: map (publish forward) forward.protocols) site.forwards;

  # Moves an address from one network to the other, keeping its host part.
  netmap =
    statement: field: from: to:
    let
      old = nft.ipv4 from;
      new = nft.ipv4 to;
    in
    "${field} ${nft.within from} ${statement} ip "
    + (
      if new.length == 32 then
        "to ${new.address}"
      else if old.prefix != null && new.prefix != null then
        "prefix to ${field} map { ${old.prefix} : ${new.prefix} }"
      else
        "to ${field} & ${new.hostmask} | ${new.address}"
    );
in
{
  dnat = ''
    ${each published (p: p.dnat)}
    ${each site.aliases (
      alias: "${iif alias.interface} ${netmap "dnat" "ip daddr" alias.outside alias.inside}"
    )}
    ${each (interfacesWith "captureDns") (
      name:
      each [ "tcp" "udp" ] (protocol: "${iif name} ${protocol} dport 53 fib daddr type != local redirect")
    )}
    # Only what nothing above has rewritten is marked for masquerading.
    ${each masqueraded (name: "meta nfproto ipv4 ${iif name} meta mark set 1")}
  '';

  snat = ''
    ${each published (p: p.snat)}
    ${each site.aliases (
      alias: "${oif alias.interface} ${netmap "snat" "ip saddr" alias.inside alias.outside}"
    )}
    ${lib.optionalString (masqueraded != [ ])
      "meta nfproto ipv4 meta mark 1 ${oif uplink} ${
        if site.uplink.natAddress == null then "masquerade" else "snat ip to ${site.uplink.natAddress}"
      }"
    }
  '';

  accept = ''
    ${each published (p: p.accept)}
    ${each masqueraded (name: "meta nfproto ipv4 ${iif name} ${oif uplink} accept")}
  '';
}
