{
  repo,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });

  # What the hosts can do without here.
  surroundings = {
    nixpkgs.hostPlatform = kit.overriding "x86_64-linux";
    services.postgresql.checkConfig = kit.overriding false;
    systemd.targets.postgresql.wantedBy = kit.overriding [ ];
    systemd.services.cron.wantedBy = kit.overriding [ ];
    # A deployment that stops a run needn't wait long for it.
    systemd.settings.Manager.DefaultTimeoutStopSec = kit.overriding "2s";
  };
in
{
  system = host: kit.bootableWith (with kit.without; [ surroundings dhcp exporters rsaKeys ]) hosts.${host};
  outline = host: builtins.seq (kit.complete hosts.${host}) (kit.outline hosts.${host});
  toplevel = host: hosts.${host}.config.system.build.toplevel;
  # A host's jobs, with the fields that the judge reads filled in, and secrets by their paths under secrets/.
  jobs =
    name:
    let
      host = (import (repo + "/inventory.nix")).${name};
    in
    lib.mapAttrs (_: job: {
      inherit (job) command;
      schedules = if job.paused or false then [ ] else lib.toList job.schedule;
      lock = job.lock or "repository";
      variables = lib.attrNames (host.environment // job.environment or { } // job.secrets or { });
      secrets = lib.mapAttrs (_: file: lib.removePrefix "${toString repo}/secrets/" (toString file)) (job.secrets or { });
    }) host.jobs;
}
