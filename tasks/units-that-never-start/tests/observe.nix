{
  repo,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });
  inventory = import (repo + "/inventory.nix");

  surroundings =
    { config, pkgs, ... }:
    {
      # See probe/spy.
      options.survey.hooks = lib.mkOption {
        type = lib.types.attrsOf (lib.types.submodule { config.path = lib.mkBefore [ (pkgs.linkFarm "spies" { bin = "/probe/bin"; }) ]; });
      };
      config.boot.kernel.sysctl."net.ipv6.conf.*.accept_dad" = 0;
      config.system.systemBuilderCommands = "printf %s ${lib.escapeShellArg (toString config.warnings)} >$out/warnings";
      # See probe/plug-in. An empty bridge loses its carrier when udev gives it an address.
      config.systemd.network.links."10-modem" = { matchConfig.Type = "bridge"; linkConfig.MACAddressPolicy = "none"; };
    };
in
{
  system = host: kit.bootableWith [ surroundings kit.without.rsaKeys ] hosts.${host};
  entry = host: inventory.${host};
  # What the judge expects of a station. It is asked of the starter.
  plan = host: {
    entry = inventory.${host};
    hooks = lib.mapAttrs (_: hook: hook // { path = kit.names hook.path; }) hosts.${host}.config.survey.hooks;
  };

  complaints = host: kit.complaints hosts.${host};
  complete = host: kit.complete hosts.${host};
  outline =
    host:
    let
      inherit (hosts.${host}) config;
    in
    kit.outline hosts.${host}
    // {
      inherit (config.networking) useNetworkd useDHCP defaultGateway;
      inherit (config.systemd.network.wait-online) anyInterface;
      entry = inventory.${host};
      addresses = lib.mapAttrs (_: interface: interface.ipv4.addresses) config.networking.interfaces;
      ports = config.networking.firewall.interfaces;
      idle = config.services.logind.settings.Login.IdleAction or null;
      sleep = config.systemd.sleep.settings;
      powerManagement = config.powerManagement.enable;
    };
}
