{
  repo,
  lib,
  kit,
}:
let
  inventories = rec {
    today = import (repo + "/inventory");
    later = import ./inputs/later.nix lib today;
  };
  hosts = lib.mapAttrs (_: inventory: lib.mapAttrs (_: kit.shared) (import repo { inherit inventory; })) inventories;
  # A story has in seconds the events of months, and each new lease restarts nscd.
  hurried.systemd.settings.Manager.DefaultStartLimitIntervalSec = kit.overriding 0;
in
{
  inventory = when: inventories.${when};
  system = name: when: kit.bootableWith [ hurried ] hosts.${when}.${name};
  complete = name: kit.complete hosts.today.${name};
  outline = name: kit.outline hosts.today.${name};
  usesNetworkd = name: hosts.today.${name}.config.networking.useNetworkd;

  # What a server's network is made of.
  network =
    name:
    let
      inherit (hosts.today.${name}) config;
      words = text: lib.filter (word: lib.isString word && word != "") (builtins.split "[[:space:]]+" text);
    in
    kit.unhashed {
      inherit (config.networking) useNetworkd nameservers search defaultGateway defaultGateway6;
      networkd = config.systemd.network.enable;
      resolved = config.services.resolved.enable;
      sysctl = lib.filterAttrs (key: _: lib.hasPrefix "net." key) config.boot.kernel.sysctl;
      links = lib.mapAttrs (name: link: {
        inherit (link) ipv4 ipv6 mtu macAddress;
        after = words config.systemd.services."network-addresses-${name}".postStart or "";
      }) config.networking.interfaces;
    };
}
