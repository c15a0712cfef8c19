{
  repo,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });

  surroundings =
    { config, site, ... }:
    let
      pinned = map (domain: "pinned.${domain}") (lib.remove "local" site.mdnsDomains ++ [ "example.org" ]);
    in
    {
      networking = {
        interfaces.eth0 = {
          ipv4.addresses = [ { address = "10.250.0.2"; prefixLength = 24; } ];
          ipv6.addresses = [ { address = "fd00:250::2"; prefixLength = 64; } ];
          ipv4.routes = [ { address = "0.0.0.0"; prefixLength = 0; } ];
        };
        hosts = { "10.250.1.1" = pinned; "fd00:250:1::1" = pinned; };
      };
      boot.kernel.sysctl."net.ipv6.conf.*.accept_dad" = 0;

      # Of libvirt, only its place among the NSS modules stays.
      virtualisation.libvirtd.enable = kit.overriding false;
      system.nssDatabases.hosts = lib.mkIf config.virtualisation.libvirtd.nss.enableGuest (lib.mkOrder 432 [ "libvirt_guest" ]);

      # The tunnel becomes a cable, which is set up as wg-quick and `resolvconf -x` would.
      systemd.services = {
        systemd-timesyncd.unitConfig.ConditionVirtualization = "";
      } // lib.mapAttrs' (
        name: tunnel:
        lib.nameValuePair "wg-quick-${name}" {
          preStop = kit.overriding "";
          script = kit.overriding ''
            PATH=$PATH:/usr/rig
            ip link set ${name} up
            ip address replace ${lib.head tunnel.address} dev ${name}
            ip route replace 10.0.0.0/16 dev ${name}
            resolvectl dns ${name} ${toString tunnel.dns}
            resolvectl domain ${name} '~.'
            ${lib.replaceStrings [ "%i" ] [ name ] tunnel.postUp}
          '';
        }
      ) config.networking.wg-quick.interfaces;
    };

  bootable = more: host: kit.bootableWith ([ surroundings kit.without.dhcp kit.without.rsaKeys ] ++ more) hosts.${host};
in
{
  entry = host: { inherit (hosts.${host}._module.specialArgs) site host headOffice; };
  system = bootable [ ];
  systemBefore = bootable [ kit.without.assertions ];
  pool = host: toString hosts.${host}.options.networking.timeServers.default;

  complaints = host: kit.complaints hosts.${host};
  complete = host: kit.complete hosts.${host};
  outline =
    host:
    let
      inherit (hosts.${host}) config;
    in
    kit.outline hosts.${host}
    // {
      inherit (config.networking) nameservers hosts;
      inherit (config.services.avahi) publish wideArea reflector;
      inventory = import (repo + "/inventory.nix");
      # Its servers and domains are judged by where the queries go.
      resolved = lib.optionalAttrs config.services.resolved.enable {
        inherit (config.services.resolved.settings.Resolve) MulticastDNS LLMNR FallbackDNS;
      };
      nscd = config.services.nscd.enable;
      tunnels = lib.mapAttrs (_: tunnel: {
        inherit (tunnel) address autostart dns peers privateKeyFile;
      }) config.networking.wg-quick.interfaces;
    };
}
