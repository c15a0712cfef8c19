{ config, lib, ... }:
let
  inherit (config) site;
  zones = lib.attrValues site.zones;
  interfacesWith = flag: lib.concatMap (zone: lib.optionals zone.${flag} zone.interfaces) zones;
  masquerades = interfacesWith "masquerade" != [ ];

  nft = import ./syntax.nix { inherit lib; };
  translate = import ./translate.nix {
    inherit
      lib
      nft
      site
      interfacesWith
      ;
  };
  filter = import ./filter.nix {
    inherit lib nft site;
    inherit (config.networking) firewall;
    inherit (translate) admitted;
  };
in
{
  networking.firewall = {
    rejectPackets = site.refuse;
    trustedInterfaces = interfacesWith "trusted";
    interfaces = lib.mkMerge (
      map (
        zone:
        lib.genAttrs zone.interfaces (_: {
          allowedTCPPorts = zone.tcp;
          allowedUDPPorts = zone.udp;
        })
      ) zones
    );
  };

  networking.nftables = {
    enable = true;

    # Stopping the previous firewall leaves its FORWARD policy of DROP in the
    # kernel, which would cut the site off until the next reboot.
    flushRuleset = true;

    tables = {
      # The stock table refuses, forwards and checks reverse paths differently
      # from ours, and knows no wildcards. Ours reads the same options.
      nixos-fw = {
        family = "inet";
        content = lib.mkForce filter;
      };
      site-nat = {
        family = "ip";
        content = translate.ipv4;
      };
      site-nat6 = {
        family = "ip6";
        content = translate.ipv6;
      };
    };
  };

  # What networking.nat would set besides its rules.
  boot = lib.mkIf masquerades {
    kernelModules = [ "nf_nat_ftp" ];
    kernel.sysctl."net.ipv4.conf.default.forwarding" = true;
  };
}
