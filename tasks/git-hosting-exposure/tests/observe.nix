{
  repo,
  lib,
  kit,
}:
let
  systems = import repo { };
  hosts = lib.mapAttrs (_: kit.shared) systems;

  # What the hosts have around them in production, or can do without here.
  surroundings =
    { config, ... }:
    {
      networking.useDHCP = lib.mkForce false;
      networking.interfaces.eth0.ipv4.routes = [ { address = "0.0.0.0"; prefixLength = 0; } ];
      services.openssh.hostKeys = lib.mkForce [ { type = "ed25519"; path = "/etc/ssh/host_key"; } ];
      # The sites keep the certificates that they start with.
      systemd.services = lib.mapAttrs' (
        name: _: lib.nameValuePair "acme-order-renew-${name}" { serviceConfig.ExecStart = lib.mkForce "/usr/rig/true"; }
      ) config.security.acme.certs;
    };

  extended = host: modules: kit.shared (systems.${host}.extendModules { inherit modules; });

  # The one decision that the starter needs to evaluate.
  decided =
    { config, ... }:
    {
      services.cgit = lib.mapAttrs (_: site: {
        gitHttpBackend.checkExportOkFiles = site.scan.markedOnly;
      }) config.gitHosting.sites;
    };
in
{
  system = host: sites: kit.bootable (extended host [ surroundings { gitHosting = { inherit sites; }; } ]);
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};

  systemBefore = host: kit.bootable (extended host [ surroundings decided ]);
  outlineBefore = host: kit.outline (extended host [ decided ]);
}
