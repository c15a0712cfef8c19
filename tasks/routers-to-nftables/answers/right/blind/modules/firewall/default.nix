# Input goes through the NixOS firewall, so that services open their ports as usual.
# Forwarding and translation are in a table of our own: `filterForward` would pass ICMPv6 and all
# that was rewritten ahead of our rules, and `networking.nat` would masquerade more than we do.
{ config, lib, ... }:
let
  inherit (config) site;
  inherit (config.networking) firewall;
  nft = import ./syntax.nix { inherit lib; };
  inherit (nft) each;
  filter = import ./filter.nix { inherit lib site; };
  translate = import ./translate.nix { inherit lib site; };

  zones = lib.attrValues site.zones;
  masquerading = lib.any (zone: zone.masquerade && zone.interfaces != [ ]) zones;

  # Not `trustedInterfaces` and `interfaces`, which don't cope with every name and wildcard.
  admit =
    zone:
    each zone.interfaces (
      name:
      if zone.trusted then
        "${nft.iif name} accept"
      else
        each (lib.filter (protocol: zone.${protocol} != [ ]) [ "tcp" "udp" ]) (
          protocol:
          "${nft.iif name} ${protocol} dport { ${
            lib.concatMapStringsSep ", " toString (lib.unique zone.${protocol})
          } } accept"
        )
    );

  syn = "tcp flags & (fin | syn | rst | ack) == syn";
in
{
  networking.firewall = {
    rejectPackets = site.refuse;

    # A quirk kept: the ports of an interface named "default" replace those open on all interfaces.
    interfaces = lib.mkMerge (
      map (zone: {
        default.allowedTCPPorts = zone.tcp;
        default.allowedUDPPorts = zone.udp;
      }) (lib.filter (zone: lib.elem "default" zone.interfaces) zones)
    );

    extraInputRules = lib.mkAfter ''
      ${each zones admit}
      # Redirects and node information queries are dropped silently, whatever the rules say.
      icmpv6 type { nd-redirect, 139 } drop
      ${filter.input.jumps}
      ${lib.optionalString firewall.rejectPackets ''
        # New connections get "port unreachable". NixOS resets the rest of TCP.
        ${lib.optionalString firewall.logRefusedConnections ''${syn} log level info prefix "refused connection: "''}
        ${syn} reject with icmpx type port-unreachable
      ''}
    '';
  };

  networking.nftables = {
    enable = true;

    # Stopping the old firewall leaves its FORWARD policy of DROP in the kernel,
    # which would cut the site off from the switch until the next reboot.
    flushRuleset = true;

    tables.nixos-fw.content = filter.input.chains;

    tables.site = {
      family = "inet";
      content = ''
        chain blocked {
          type filter hook prerouting priority raw; policy accept;
          ${each site.blocked (network: "${nft.saddr network} drop")}
        }

        ${lib.optionalString (firewall.checkReversePath != false) ''
          # NixOS exempts all DHCP requests from the reverse path check. We exempt only
          # the broadcasts of clients that have no address yet.
          chain dhcp-rpfilter {
            type filter hook prerouting priority mangle; policy accept;
            ip saddr 0.0.0.0 ip daddr 255.255.255.255 accept
            meta nfproto ipv4 udp sport 68 udp dport 67 fib saddr . mark ${
              lib.optionalString (firewall.checkReversePath != "loose") ". iif "
            }oif missing drop
          }
        ''}

        chain clamp-mss {
          type filter hook forward priority mangle; policy accept;
          ${each (lib.attrNames site.tunnels) (
            name: "${nft.oif name} tcp flags & (syn | rst) == syn tcp option maxseg size set rt mtu"
          )}
        }

        ${filter.forward.chains}

        chain forward {
          type filter hook forward priority filter; policy drop;
          ct state established,related accept
          ${filter.forward.jumps}
          ${translate.accept}
        }

        chain site-dnat {
          type nat hook prerouting priority dstnat; policy accept;
          ${translate.dnat}
        }

        chain site-snat {
          type nat hook postrouting priority srcnat; policy accept;
          ${translate.snat}
        }
      '';
    };
  };

  # What `networking.nat` sets besides its rules.
  boot = lib.mkIf masquerading {
    kernelModules = [ "nf_nat_ftp" ];
    kernel.sysctl."net.ipv4.conf.default.forwarding" = true;
  };
}
