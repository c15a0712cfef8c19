{
  repo,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });
  probe = f: host: f hosts.${host}.config;
  enabled = lib.filterAttrs (_: item: item.enable);
  # A text, with the derivations that it refers to.
  traced = text: {
    inherit text;
    drvs = lib.attrNames (builtins.getContext text);
  };
in
{
  unitNames = probe (config: lib.attrNames config.systemd.units);
  links = probe (
    config: lib.mapAttrs (_: unit: unit.wantedBy ++ unit.requiredBy ++ unit.upheldBy) (enabled config.systemd.units)
  );
  masked = probe (config: lib.attrNames (lib.filterAttrs (_: unit: !unit.enable) config.systemd.units));
  texts = host: names: lib.genAttrs names (name: traced (toString hosts.${host}.config.systemd.units.${name}.text));
  udev = probe (config: config.services.udev.extraRules);
  sleepScripts = probe (
    config:
    lib.mapAttrsToList (_: file: traced "${file.source}") (
      lib.filterAttrs (name: _: lib.hasPrefix "systemd/system-sleep/" name) (enabled config.environment.etc)
    )
  );
  withoutCarrier =
    host: interface:
    let
      text = hosts.${host}.config.systemd.network.units."40-${interface}.network".text or "";
    in
    builtins.match ".*ConfigureWithoutCarrier=(true|yes).*" text != null;
  complaints = probe (config: kit.failedAssertions config ++ config.warnings);

  whole = probe (config: {
    outline = kit.outline { inherit config; };
    same = {
      inherit (config.networking) useNetworkd useDHCP defaultGateway;
      inherit (config.systemd.network.wait-online) anyInterface;
      addresses = lib.mapAttrs (_: interface: interface.ipv4.addresses) config.networking.interfaces;
      ports = config.networking.firewall.interfaces;
      idle = config.services.logind.settings.Login.IdleAction or null;
      sleep = config.systemd.sleep.settings;
      powerManagement = config.powerManagement.enable;
    };
  });
  complete = host: kit.complete hosts.${host};
}
