{
  config,
  lib,
  ip,
  site,
  ...
}:
let
  inherit (config.campus.uplinks) research cable;
  match = import ../net/match.nix { inherit lib ip site; };

  uplinks = match.set [
    ''"${research.interface}"''
    ''"${cable.interface}"''
  ];

  forward =
    entry:
    let
      protocol = if entry.tcp != null then "tcp" else "udp";
      port = toString (lib.defaultTo entry.${protocol} entry.port);
    in
    "${protocol} dport ${toString entry.${protocol}} dnat ip to ${site.address.${entry.to}}:${port}";

  spoofed = lib.concatMap (family: match.addresses family "saddr" [ "campus" ]) match.families;
in
{
  networking.nftables.tables.uplinks = {
    family = "inet";
    content = ''
      chain arrive {
        type filter hook prerouting priority mangle;
        ${lib.concatMapStringsSep "\n" (source: "iifname ${uplinks} ${source} counter drop") spoofed}
        iifname "${cable.interface}" ct state new ct mark set 0x2
        iifname != ${uplinks} ct mark 0x2 meta mark set 0x2
      }

      chain inward {
        type nat hook prerouting priority dstnat;
        iifname != "${cable.interface}" return
        ${lib.concatMapStringsSep "\n" forward config.campus.forwards}
      }

      chain outward {
        type nat hook postrouting priority srcnat;
        oifname "${research.interface}" ip saddr 10.0.0.0/8 snat ip to ${research.nat}
        oifname "${cable.interface}" meta nfproto ipv4 masquerade
      }
    '';
  };
}
