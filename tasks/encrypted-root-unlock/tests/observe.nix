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
  initrdFiles =
    pattern: config:
    let
      inherit (config.boot.initrd.systemd) contents network;
      # A disabled network file is a link to /dev/null.
      unitText = name: lib.optionalString (network.units.${name}.enable or false) network.units.${name}.text;
      textOf =
        name: file:
        if file.text != null then file.text else file.source.text or (unitText (baseNameOf name));
    in
    lib.mapAttrs textOf (lib.filterAttrs (name: _: builtins.match pattern name != null) (enabled contents));
in
{
  systemd = probe (config: config.boot.initrd.enable && config.boot.initrd.systemd.enable);
  parameters = probe (config: config.boot.kernelParams);
  files = host: pattern: probe (initrdFiles pattern) host;
  fstab = probe (config: config.environment.etc.fstab.text);

  units = probe (
    config:
    lib.mapAttrs (
      _: unit: traced (toString unit.text) // { inherit (unit) wantedBy requiredBy; }
    ) (enabled (removeAttrs config.boot.initrd.systemd.units config.boot.initrd.systemd.suppressedUnits))
  );

  programs = probe (
    config:
    let
      inherit (config.boot.initrd) systemd;
    in
    {
      bin = map (package: traced "${lib.getBin package}") systemd.initrdBin;
      extra = lib.mapAttrs (_: path: traced "${path}") systemd.extraBin;
      # A unit's `path` is copied in, through an environment.
      copied =
        map (item: "${item.source}") (
          lib.filter (item: item.enable && item.target == null) systemd.storePaths
        )
        ++ lib.concatMap (service: map (package: "${lib.getBin package}") service.path) (
          lib.attrValues (enabled systemd.services)
        );
    }
  );

  login = probe (
    config:
    let
      inherit (config.boot.initrd) systemd;
      files = initrdFiles "/etc/ssh/.*|/root/\\.ssh/.*" config;
    in
    {
      files = lib.mapAttrs (_: traced) files;
      shell = traced "${systemd.users.root.shell}";
      secrets = lib.mapAttrs (_: toString) config.boot.initrd.secrets;
    }
  );

  handover = probe (config: {
    flushes = config.boot.initrd.network.flushBeforeStage2;
    networks = lib.mapAttrs (_: unit: unit.text) (enabled config.systemd.network.units);
  });
  serviceScripts = probe (
    config:
    map traced (
      [ config.boot.postBootCommands ]
      ++ lib.mapAttrsToList (_: unit: toString unit.text) (
        lib.filterAttrs (name: _: lib.hasSuffix ".service" name) (enabled config.systemd.units)
      )
    )
  );

  whole = probe (config: {
    inherit (config) warnings;
    outline = removeAttrs (kit.outline { inherit config; }) [ "fileSystems" ];
    network = lib.mapAttrs (_: unit: unit.text) (enabled config.systemd.network.units);
    admins = config.users.users.root.openssh.authorizedKeys.keys;
    modules = config.boot.initrd.availableKernelModules ++ config.boot.initrd.kernelModules;
    emergencyAccess = config.boot.initrd.systemd.emergencyAccess;
  });
  complaints = probe (config: kit.failedAssertions config ++ config.warnings);
  complete = host: kit.complete hosts.${host};
}
