{
  repo,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });

  # What the hosts have around them in production, or can do without here.
  surroundings = {
    networking.useDHCP = lib.mkForce false;
    networking.interfaces.eth0.ipv4.routes = [ { address = "0.0.0.0"; prefixLength = 0; } ];
    networking.hosts."10.99.0.1" = [ "vault.internal" ];
    # The ruleset is loaded at boot, which checks it too.
    networking.nftables.checkRuleset = lib.mkForce false;
    # A caller that is kept out hears so at once.
    networking.firewall.rejectPackets = lib.mkForce true;
    services.openssh.hostKeys = lib.mkForce [ { type = "ed25519"; path = "/etc/ssh/host_key"; } ];
    # The judge says when the hour is up.
    systemd.timers.secrets-refresh.wantedBy = lib.mkForce [ ];
  };

  system = module: host: kit.bootable (hosts.${host}.extendModules { modules = [ surroundings module ]; });
in
{
  system = system { };
  withOneMoreSecret = system { fleet.secrets.spare-chain.key = "tls/chain"; };
  complaints = host: kit.failedAssertions hosts.${host}.config ++ hosts.${host}.config.warnings;
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};

  # The starter runs if its assertions are ignored, though with no secrets.
  systemBefore = system { assertions = lib.mkForce [ ]; };
  inventory = import (repo + "/inventory.nix");
}
