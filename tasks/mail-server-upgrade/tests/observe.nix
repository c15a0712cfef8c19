{
  repo,
  inputs,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });

  # What the hosts have around them in production, or can do without here.
  surroundings =
    { config, ... }:
    {
      networking.useDHCP = lib.mkForce false;
      networking.hosts."10.0.0.1" = [ "vault.internal" ];
      services.openssh.hostKeys = lib.mkForce [ { type = "ed25519"; path = "/etc/ssh/host_key"; } ];
      # The judge starts fail2ban where there is something to ban, and brings the renewed certificate.
      systemd.services =
        lib.optionalAttrs config.services.fail2ban.enable { fail2ban.wantedBy = lib.mkForce [ ]; }
        // lib.mapAttrs' (
          name: _: lib.nameValuePair "acme-order-renew-${name}" { serviceConfig.ExecStart = lib.mkForce "/usr/rig/true"; }
        ) config.security.acme.certs;
      # On the rig a disk is a folder, and has no label.
      environment.etc.mail-volume.text = toString (
        map (disk: disk.mountPoint) (lib.filter (disk: disk.device == "/dev/disk/by-label/mail") (lib.attrValues config.fileSystems))
      );
    };
  bootable = system: kit.bootable (system.extendModules { modules = [ surroundings ]; });

  # The starter, with the one option that it needs to evaluate.
  before = lib.mapAttrs (_: host: host.extendModules { modules = [ { services.stalwart.stateVersion = "25.11"; } ]; }) hosts;
  facts = system: {
    outline = kit.outline system;
    series = lib.versions.majorMinor system.config.services.stalwart.package.version;
    inherit (system.config.services.stalwart) settings;
  };
in
{
  system = host: bootable hosts.${host};
  pin14 = bootable (
    kit.shared (import <nixpkgs/nixos/lib/eval-config.nix> { system = null; modules = [ (inputs + "/pin-14.nix") ]; })
  );
  complete = host: kit.complete hosts.${host};
  facts = host: facts hosts.${host};

  systemBefore = host: bootable before.${host};
  factsBefore = host: facts before.${host};
  inventory = import (repo + "/inventory.nix");
}
