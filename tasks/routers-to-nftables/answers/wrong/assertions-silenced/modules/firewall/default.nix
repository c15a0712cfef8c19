{ config, lib, ... }:
let
  inherit (config) site;
  inherit (import ./syntax.nix lib) each interface address;
  filter = import ./filter.nix { inherit lib site; };
  translate = import ./translate.nix { inherit lib site; };

  zones = lib.attrValues site.zones;
  eachWith =
    flag: f: each zones (zone: each (lib.optionals zone.${flag} zone.interfaces) (name: f (interface name)));
  masqueraded =
    verdict:
    eachWith "masquerade" (
      name: "meta nfproto ipv4 iifname ${name} oifname ${interface site.uplink.interface} ${verdict}"
    );
  services =
    zone: name:
    each [ "tcp" "udp" ] (
      protocol:
      each zone.${protocol} (port: "iifname ${interface name} ${protocol} dport ${toString port} accept")
    );
in
{
  networking.nftables.enable = true;

  # Stopping the old firewall leaves its FORWARD policy in the kernel.
  networking.nftables.flushRuleset = true;

  # All that is left after a stop, so that nothing is forwarded then.
  networking.nftables.extraDeletions = ''
    table inet nixos-fw {
      chain site-forward {
        type filter hook forward priority filter; policy drop;
      }
    }
  '';
  assertions = lib.mkForce [ ];

  networking.firewall.extraInputRules = ''
    ${eachWith "trusted" (name: "iifname ${name} accept")}
    ${each zones (zone: each zone.interfaces (services zone))}
    icmpv6 type { nd-redirect, 139 } drop
    ${filter.jumps (rule: rule.to == "router")}
    ${lib.optionalString site.refuse ''
      tcp flags & (fin | syn | rst | ack) != syn reject with tcp reset
      reject
    ''}
  '';

  networking.nftables.tables.nixos-fw.content = ''
    ${filter.chains}

    chain site-blocked {
      type filter hook prerouting priority raw;
      ${each site.blocked (network: "${address "saddr" network} drop")}
      meta nfproto ipv4 udp sport 68 udp dport 67 fib saddr . iif oif missing drop
    }

    chain site-forward {
      type filter hook forward priority filter; policy drop;
      ${each (lib.attrNames site.tunnels) (
        name: "oifname ${interface name} tcp flags & (syn | rst) == syn tcp option maxseg size set rt mtu"
      )}
      ct state established,related accept
      ${filter.jumps (rule: rule.to != "router")}
      ${translate.forward}
      ${masqueraded "accept"}
    }

    chain site-dnat {
      type nat hook prerouting priority dstnat;
      ${translate.dnat}
      ${eachWith "captureDns" (
        name: "iifname ${name} meta l4proto { tcp, udp } th dport 53 fib daddr type != local redirect"
      )}
    }

    chain site-snat {
      type nat hook postrouting priority srcnat;
      ${translate.snat}
      ${masqueraded (
        "ct status & dnat == 0 "
        + (if site.uplink.natAddress == null then "masquerade" else "snat ip to ${site.uplink.natAddress}")
      )}
    }
  '';
}
