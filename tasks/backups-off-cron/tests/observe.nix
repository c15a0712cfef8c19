{
  repo,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });

  # What the hosts can do without here.
  surroundings = {
    nixpkgs.hostPlatform = lib.mkForce "x86_64-linux";
    networking.useDHCP = lib.mkForce false;
    services.openssh.hostKeys = lib.mkForce [ { type = "ed25519"; path = "/etc/ssh/host_key"; } ];
    services.prometheus.exporters.node.enable = lib.mkForce false;
    services.postgresql.checkConfig = false;
    systemd.targets.postgresql.wantedBy = lib.mkForce [ ];
    systemd.services.cron.wantedBy = lib.mkForce [ ];
    # A deployment that stops a run needn't wait long for it.
    systemd.settings.Manager.DefaultTimeoutStopSec = "2s";
  };
in
{
  system = host: kit.bootable (hosts.${host}.extendModules { modules = [ surroundings ]; });
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};
  toplevel = host: hosts.${host}.config.system.build.toplevel;
  inventory = lib.mapAttrsRecursive (
    _: value: if lib.isPath value then lib.removePrefix "${toString repo}/secrets/" (toString value) else value
  ) (import (repo + "/inventory.nix"));
}
