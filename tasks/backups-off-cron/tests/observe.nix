{
  repo,
  pkgs,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });
  ours = name: builtins.match "(.*backup.*|.*\\.timer|(timers|multi-user)\\.target)" name != null;

  facts =
    { config, ... }:
    {
      failed = kit.failedAssertions config;
      units = lib.mapAttrs (_: unit: {
        inherit (unit) enable;
        text = toString unit.text;
        dropIn = unit.overrideStrategy == "asDropin";
        wantedBy = unit.wantedBy ++ unit.requiredBy;
      }) (lib.filterAttrs (name: _: ours name) config.systemd.units);
      users = lib.mapAttrs (_: user: {
        inherit (user) home;
        shell = if lib.isDerivation user.shell then "/run/current-system/sw${user.shell.shellPath}" else user.shell;
      }) config.users.users;
      etc = lib.mapAttrs' (_: file: lib.nameValuePair "/etc/${file.target}" "${file.source}") (
        lib.filterAttrs (name: _: builtins.match ".*(backup).*" name != null) config.environment.etc
      );
      zone = config.time.timeZone;
    };
in
{
  bundle = host: pkgs.writeText "facts" (builtins.toJSON (facts hosts.${host}));
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};
  toplevel = host: hosts.${host}.config.system.build.toplevel;
  cron = host: hosts.${host}.config.services.cron.systemCronJobs;
  locks =
    host:
    let
      inherit (hosts.${host}.config.systemd) tmpfiles;
      rules = tmpfiles.rules ++ lib.concatMap lib.attrNames (lib.attrValues tmpfiles.settings);
    in
    lib.concatMap (rule: lib.toList (builtins.match ".*(/run/backup-locks[/a-z]*).*" rule)) (
      lib.filter (lib.hasInfix "/run/backup-locks") rules
    );
  inventory = lib.mapAttrsRecursive (
    _: value: if lib.isPath value then lib.removePrefix "${toString repo}/secrets/" (toString value) else value
  ) (import (repo + "/inventory.nix"));
}
