{
  repo,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });

  surroundings = {
    # The rig's vsftpd is built for x86-64, where the module has to turn its system call filter off.
    nixpkgs.hostPlatform = lib.mkForce "x86_64-linux";
    networking.useDHCP = lib.mkForce false;
    services.openssh.hostKeys = lib.mkForce [ { type = "ed25519"; path = "/etc/ssh/host_key"; } ];
    # The judge fails to log in many times from one address.
    services.openssh.settings.PerSourcePenalties = lib.mkForce "no";
    services.prometheus.exporters.node.enable = lib.mkForce false;
  };
in
{
  system = host: kit.bootable (hosts.${host}.extendModules { modules = [ surroundings ]; });
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};
  inventory = import (repo + "/inventory.nix");
  # The rig's volumes don't take this option.
  noatime = host: lib.elem "noatime" hosts.${host}.config.fileSystems."/srv".options;
}
