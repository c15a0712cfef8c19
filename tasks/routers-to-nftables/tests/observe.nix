{
  repo,
  lib,
  kit,
}:
let
  services.networking.firewall = {
    allowedTCPPorts = [ 179 ];
    allowedUDPPorts = [ 5201 ];
    allowedTCPPortRanges = [ { from = 39990; to = 40000; } ];
    allowedUDPPortRanges = [ { from = 3784; to = 3785; } ];
  };
  unseen = import repo { inventory = import ./inputs/sites.nix lib; };
  routers = lib.mapAttrs (_: kit.shared) (
    import repo { } // lib.mapAttrs (_: router: router.extendModules { modules = [ services ]; }) unseen
  );

  surroundings =
    { config, ... }:
    {
      # A tunnel becomes a cable with WireGuard's MTU, which carries its packets in clear.
      networking.wireguard.interfaces = kit.overriding { };
      systemd.network.networks = lib.mapAttrs' (
        name: tunnel:
        lib.nameValuePair "05-${name}" {
          inherit name;
          address = tunnel.addresses;
          linkConfig.MTUBytes = "1420";
          routes = map (Destination: { inherit Destination; }) (lib.concatMap (peer: peer.networks) tunnel.peers);
        }
      ) config.site.tunnels;

      # Addresses work at once, and no refusal is held back by a rate limit.
      boot.kernel.sysctl = {
        "net.ipv6.conf.*.accept_dad" = 0;
        "net.ipv4.icmp_ratemask" = 0;
        "net.ipv6.icmp.ratemask" = 255;
      };
    };
in
{
  site = name: routers.${name}.config.site;
  system = name: kit.bootableWith [ surroundings kit.without.rsaKeys ] routers.${name};
  complete = name: kit.complete routers.${name};
  outline =
    name:
    kit.outline routers.${name}
    // {
      links = lib.mapAttrs (_: unit: unit.text) routers.${name}.config.systemd.network.units;
      entry = (import (repo + "/inventory.nix")).${name};
    };
}
