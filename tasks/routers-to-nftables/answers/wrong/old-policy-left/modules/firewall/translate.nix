{ lib, site }:
let
  inherit (import ./syntax.nix lib)
    each
    interface
    network
    ends
    ports
    ;
  uplink = interface site.uplink.interface;
  published = f: each site.forwards (forward: each forward.protocols (f forward));

  target =
    forward: protocol:
    let
      inherit (ends forward.port) first last;
      shifted = port: "${toString port} : ${forward.to} . ${toString (port - first + forward.toPort)}";
    in
    if forward.toPort == null then
      forward.to
    else
      "${protocol} dport map { ${lib.concatMapStringsSep ", " shifted (lib.range first last)} }";

  publish =
    forward: protocol:
    let
      rewrite = "ip daddr ${forward.address} ${protocol} dport ${ports forward.port} dnat ip to ${target forward protocol}";
      sources = if forward.sources == [ ] then [ "0.0.0.0/0" ] else forward.sources;
    in
    ''
      ${each sources (from: "iifname ${uplink} ip saddr ${network from} ${rewrite}")}
      ${each forward.hairpin (from: "iifname != ${uplink} ip saddr ${network from} ${rewrite}")}
    '';

  rewritten =
    forward: protocol:
    "ip daddr ${forward.to} meta l4proto ${protocol} ct status dnat ct original ip daddr ${forward.address} ct original proto-dst ${ports forward.port}";
in
{
  dnat = ''
    ${published publish}
    ${each site.aliases (
      alias:
      "iifname ${interface alias.interface} ip daddr ${network alias.outside} dnat ip prefix to ${network alias.inside}"
    )}
  '';
  snat = ''
    ${published (
      forward: protocol:
      each forward.hairpin (from: "ip saddr ${network from} ${rewritten forward protocol} masquerade")
    )}
    ${each site.aliases (
      alias:
      "oifname ${interface alias.interface} ip saddr ${network alias.inside} snat ip prefix to ${network alias.outside}"
    )}
  '';
  forward = published (forward: protocol: "${rewritten forward protocol} accept");
}
