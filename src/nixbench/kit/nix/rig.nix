# The part of `kit` for tasks on the rig.
let
  lib = import <nixpkgs/lib>;
  # Stronger than `mkForce`, with which an answer may set the same option.
  overriding = lib.mkOverride 1;
in
rec {
  # A NixOS system as the rig boots it, for `rig.build`.
  bootable = bootableWith [ ];
  bootableWith =
    modules: system: (system.extendModules { modules = modules ++ [ ../rig/bootable.nix ]; }).config.system.build.toplevel;

  inherit overriding;

  # Modules that take from a host what is slow on the rig, for tasks that are not about it.
  without = {
    assertions = { assertions = overriding [ ]; };
    dhcp = { networking.useDHCP = overriding false; };
    exporters = { services.prometheus.exporters.node.enable = overriding false; };
    rsaKeys = { services.openssh.hostKeys = overriding [ { type = "ed25519"; path = "/etc/ssh/host_key"; } ]; };
    # The sites keep the certificates that they start with.
    certificateOrders =
      { config, ... }:
      {
        systemd.services = lib.mapAttrs' (
          name: _: lib.nameValuePair "acme-order-renew-${name}" { serviceConfig.ExecStart = overriding "/usr/rig/true"; }
        ) config.security.acme.certs;
      };
  };
}
