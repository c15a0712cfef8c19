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
        useDHCP = lib.mkForce false;
        interfaces.eth0 = {
          ipv4.addresses = [ { address = "10.250.0.2"; prefixLength = 24; } ];
          ipv6.addresses = [ { address = "fd00:250::2"; prefixLength = 64; } ];
          ipv4.routes = [ { address = "0.0.0.0"; prefixLength = 0; } ];
        };
        hosts = { "10.250.1.1" = pinned; "fd00:250:1::1" = pinned; };
      };
      boot.kernel.sysctl."net.ipv6.conf.*.accept_dad" = 0;
      services.openssh.hostKeys = lib.mkForce [ { type = "ed25519"; path = "/etc/ssh/host_key"; } ];

      # Of libvirt, only its place among the NSS modules stays.
      virtualisation.libvirtd.enable = lib.mkForce false;
      system.nssDatabases.hosts = lib.mkIf config.virtualisation.libvirtd.nss.enableGuest (lib.mkOrder 432 [ "libvirt_guest" ]);

      # The tunnel becomes a cable, which is set up as wg-quick and `resolvconf -x` would.
      systemd.services = {
        systemd-timesyncd.unitConfig.ConditionVirtualization = "";
      } // lib.mapAttrs' (
        name: tunnel:
        lib.nameValuePair "wg-quick-${name}" {
          preStop = lib.mkForce "";
          script = lib.mkForce ''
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

  bootable = host: more: kit.bootable (hosts.${host}.extendModules { modules = [ surroundings more ]; });
in
{
  entry = host: { inherit (hosts.${host}._module.specialArgs) site host headOffice; };
  system = host: bootable host { };
  systemBefore = host: bootable host { assertions = lib.mkForce [ ]; };
  pool = host: hosts.${host}.options.networking.timeServers.default;

  complaints = host: kit.failedAssertions hosts.${host}.config ++ hosts.${host}.config.warnings;
  complete = host: kit.complete hosts.${host};
  whole =
    host:
    let
      inherit (hosts.${host}) config;
    in
    {
      outline = kit.outline hosts.${host};
      same = {
        inherit (config.networking) nameservers hosts;
        inherit (config.services.avahi) publish wideArea reflector;
        resolved = config.services.resolved.enable;
        nscd = config.services.nscd.enable;
        tunnels = lib.mapAttrs (_: tunnel: {
          inherit (tunnel) address autostart dns;
          peers = map (peer: { inherit (peer) allowedIPs endpoint; }) tunnel.peers;
        }) config.networking.wg-quick.interfaces;
      };
      resolve = config.services.resolved.settings.Resolve;
    };
}
