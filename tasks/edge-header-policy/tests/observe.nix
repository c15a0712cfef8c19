{
  repo,
  inputs,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });

  # What the edges have around them in production, or can do without here.
  surroundings =
    { config, ... }:
    {
      networking.useDHCP = lib.mkForce false;
      networking.interfaces.eth0.ipv4.addresses = [ { address = "10.0.0.2"; prefixLength = 16; } ];
      services.openssh.hostKeys = lib.mkForce [ { type = "ed25519"; path = "/etc/ssh/host_key"; } ];
      # The sites keep the certificates that they start with.
      systemd.services = lib.mapAttrs' (
        name: _: lib.nameValuePair "acme-order-renew-${name}" { serviceConfig.ExecStart = lib.mkForce "/usr/rig/true"; }
      ) config.security.acme.certs;
    };

  # A case is one of today's edges, or `public` with the sites of a file in `inputs`.
  edge =
    case: replaced:
    let
      today = hosts ? ${case};
      given = if today then { virtualHosts = { }; } else import (inputs + "/${case}.nix");
      systems = import repo (removeAttrs given [ "virtualHosts" ] // replaced);
    in
    kit.shared (
      systems.${if today then case else "public"}.extendModules {
        modules = [ surroundings { services.nginx = { inherit (given) virtualHosts; }; } ];
      }
    );
in
{
  system = case: kit.bootable (edge case { });
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};

  withoutPolicy = case: kit.bootable (edge case { policy = { }; });
  sites =
    case:
    let
      inherit (edge case { }) config;
    in
    config.edge // { edge = config.networking.hostName; names = lib.attrNames config.services.nginx.virtualHosts; };
}
