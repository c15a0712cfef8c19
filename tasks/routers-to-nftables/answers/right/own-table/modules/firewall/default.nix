{
  config,
  lib,
  pkgs,
  ...
}:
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
  inherit (config.networking) firewall;
  opened =
    protocol: ports: ranges:
    each (map toString ports ++ map (r: "${toString r.from}-${toString r.to}") ranges) (
      port: "${protocol} dport ${port} accept"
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

  # The router forwards only while its rules are loaded.
  systemd.services.forwarding = {
    wantedBy = [ "nftables.service" ];
    bindsTo = [ "nftables.service" ];
    after = [ "nftables.service" ];
    path = [
      pkgs.nftables
      pkgs.procps
    ];
    serviceConfig = {
      Type = "oneshot";
      RemainAfterExit = true;
    };
    script = ''
      for family in ip ip6; do
        nft delete table $family filter || true
      done
      sysctl -w net.ipv4.ip_forward=1 net.ipv6.conf.all.forwarding=1
    '';
    preStop = ''
      echo 0 > /proc/sys/net/ipv4/conf/all/forwarding
      echo 0 > /proc/sys/net/ipv6/conf/all/forwarding
    '';
  };

  networking.firewall.enable = false;

  networking.nftables.tables.site.family = "inet";
  networking.nftables.tables.site.content = ''
    chain reverse-path {
      type filter hook prerouting priority mangle; policy drop;
      fib saddr . mark . iif oif exists accept
      meta nfproto ipv4 udp sport 67 udp dport 68 accept
    }

    chain to-router {
    type filter hook input priority 0; policy drop;
    iif lo accept
    ct state { established, related } accept
    ${opened "tcp" firewall.allowedTCPPorts firewall.allowedTCPPortRanges}
    ${opened "udp" firewall.allowedUDPPorts firewall.allowedUDPPortRanges}
    icmp type echo-request counter accept
    ip6 daddr fe80::/64 udp dport 546 accept
    ${eachWith "trusted" (name: "iifname ${name} accept")}
    ${each zones (zone: each zone.interfaces (services zone))}
    icmpv6 type vmap { nd-redirect : drop, 139 : drop }
    meta nfproto ipv6 meta l4proto ipv6-icmp accept
    ${filter.jumps (rule: rule.to == "router")}
    ${lib.optionalString site.refuse ''
      tcp flags & (fin | syn | rst | ack) != syn reject with tcp reset
      reject
    ''}
    }

    ${filter.chains}

    chain site-blocked {
      type filter hook prerouting priority raw;
      ${each site.blocked (network: "${address "saddr" network} drop")}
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
