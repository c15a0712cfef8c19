# inventory/policy.nix as a forward chain. It goes by addresses, so it is the same on every router.
{
  config,
  lib,
  ip,
  site,
  ...
}:
let
  match = import ./match.nix { inherit lib ip site; };

  between =
    from: to: what: verdict:
    lib.concatMap (
      family:
      match.rules [
        (match.addresses family "saddr" from)
        (match.addresses family "daddr" to)
        (what family)
        [ verdict ]
      ]
    ) match.families;

  permitted =
    entry:
    between entry.from entry.to (
      _: if entry.anything then [ "" ] else match.ports entry
    ) ''counter accept comment "${entry.why}"'';

  diagnostics = family: [
    "${if family == "ip" then "icmp" else "icmpv6"} type echo-request"
    "udp dport 33434-33534"
  ];

  bridges = lib.attrNames (lib.filterAttrs (_: link: link.ports != [ ]) site.links);
  hidden = lib.filterAttrs (_: link: link.net.hidden) site.routed;
in
{
  networking.nftables.tables.campus = {
    family = "inet";
    content = ''
      chain forward {
        type filter hook forward priority filter; policy drop;

        tcp flags syn tcp option maxseg size set rt mtu
        ${lib.concatMapStrings (name: ''
          iifname "${name}" oifname "${name}" accept
        '') bridges}
        ct state vmap { established : accept, related : accept, invalid : drop }

        ${lib.concatLines (lib.unique (lib.concatMap permitted config.campus.policy))}

        ${lib.concatLines (between [ "guest" ] [ "anywhere" ] (_: [ "" ]) "counter drop")}
        ${lib.concatLines (between [ "campus" ] [ "anywhere" ] diagnostics "accept")}
        ${lib.concatLines (between [ "internet" ] [ "dmz" ] diagnostics "accept")}
        counter comment "refused"
      }

      chain hide {
        type nat hook postrouting priority srcnat;
        ${lib.concatLines (
          lib.mapAttrsToList (name: link: ''ip saddr ${link.net.ipv4} oifname != "${name}" masquerade'') hidden
        )}
      }
    '';
  };
}
