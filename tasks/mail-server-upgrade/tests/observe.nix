{
  repo,
  lib,
  pkgs,
  kit,
}:
let
  systems = import repo { };
  hosts = lib.mapAttrs (_: kit.shared) systems;

  facts =
    { config, ... }:
    let
      ours = name: builtins.match "(stalwart.*|mail-restore|restic-backups-mail)\\.service" name != null;
      mailIds = lib.filterAttrs (name: _: lib.hasPrefix "stalwart" name);
    in
    {
      inherit (config.services.stalwart) settings;
      inherit (config.services.stalwart.package) version;
      units = lib.mapAttrs (_: unit: {
        inherit (unit) text aliases;
        wantedBy = unit.wantedBy ++ unit.requiredBy;
      }) (lib.filterAttrs (name: unit: ours name && unit.enable) config.systemd.units);
      users = lib.mapAttrs (_: user: { inherit (user) uid extraGroups; }) (mailIds config.users.users);
      groups = lib.mapAttrs (_: group: { inherit (group) gid members; }) config.users.groups;
      mounts = lib.mapAttrsToList (_: mount: { inherit (mount) mountPoint device; }) config.fileSystems;
      certificates = lib.mapAttrs (_: certificate: {
        inherit (certificate)
          directory
          group
          reloadServices
          postRun
          ;
      }) config.security.acme.certs;
      backups = lib.mapAttrs (_: backup: {
        inherit (backup)
          repository
          paths
          exclude
          backupPrepareCommand
          backupCleanupCommand
          ;
      }) config.services.restic.backups;
      restore = config.systemd.services.mail-restore.script or null;
      exporter = config.systemd.units."prometheus-node-exporter.service".text;
      jail = config.services.fail2ban.jails.mail.settings.journalmatch or config.services.fail2ban.jails.mail.filter.Definition.journalmatch;
      sudoers = config.security.sudo.configFile;
    };
in
{
  facts = host: facts hosts.${host};

  # What runs when the system is switched to.
  bundle =
    host:
    let
      inherit (hosts.${host}) config options _module;
      own =
        option:
        lib.concatMap (definition: lib.attrNames definition.value) (
          lib.filter (
            definition: !lib.hasPrefix _module.specialArgs.modulesPath (toString definition.file)
          ) option.definitionsWithLocations
        );
      scripts = name: map (key: config.system.${name}.${key}.text or config.system.${name}.${key}) (own options.system.${name});
      units = map (name: config.systemd.services.${name}.name) (own options.systemd.services ++ [ "stalwart" ]);
    in
    pkgs.writeText "bundle" (
      builtins.toJSON {
        units = lib.mapAttrs (_: unit: {
          inherit (unit) text aliases;
          wantedBy = unit.wantedBy ++ unit.requiredBy ++ unit.upheldBy;
        }) (lib.filterAttrs (name: unit: lib.elem name units && unit.enable) config.systemd.units);
        checks = scripts "preSwitchChecks";
        activation = scripts "activationScripts";
        etc = { };
      }
    );

  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};

  # The starter, with the one option that it needs to evaluate.
  before =
    host:
    let
      system = kit.shared (
        systems.${host}.extendModules { modules = [ { services.stalwart.stateVersion = "25.11"; } ]; }
      );
    in
    {
      facts = facts system;
      outline = kit.outline system;
    };
}
