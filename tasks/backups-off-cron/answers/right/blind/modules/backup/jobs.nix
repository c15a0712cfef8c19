{
  config,
  host,
  jobs,
  lib,
  pkgs,
  ...
}:
let
  crontab = import ./crontab.nix { inherit lib; };
  shell = "${pkgs.bash}/bin/bash";
  flock = "${pkgs.util-linux}/bin/flock";

  # As `systemd-escape` does it; utils.escapeSystemdPath is `systemd-escape --path`.
  unitName =
    name:
    let
      escaped = lib.replaceStrings [ "/" "-" " " ] [ "-" "\\x2d" "\\x20" ] name;
    in
    "backup@${if lib.hasPrefix "." escaped then "\\x2e${lib.removePrefix "." escaped}" else escaped}";

  # Where scripts/deploy puts a secret. Interpolating `file` would copy it to the store.
  deployed =
    file:
    let
      root = "${toString ../../secrets}/";
    in
    if lib.hasPrefix root (toString file) then
      "/etc/backup-secrets/${lib.removePrefix root (toString file)}"
    else
      throw "backup: ${toString file} is not under secrets/";

  # In a crontab a variable holds for all later lines, so a job inherits from the jobs that
  # sort before it, paused ones included.
  environment =
    name: job:
    lib.mergeAttrsList (
      [
        { NIX_CONF_DIR = "/etc/nix"; }
        (lib.optionalAttrs (config.services.cron.mailto != null) { MAILTO = config.services.cron.mailto; })
        (host.environment or { })
      ]
      ++ lib.mapAttrsToList (other: j: lib.optionalAttrs (other <= name) j.environment) jobs
      ++ [
        {
          SHELL = shell;
          PATH = "${config.system.path}/bin:${config.system.path}/sbin";
          USER = job.user;
          LOGNAME = job.user;
        }
      ]
    );

  runner =
    name: job:
    let
      command = crontab.splitCommand job.command;
      lock = lib.escapeShellArg "/run/backup-locks/${job.lock}";
      variables =
        lib.mapAttrsToList (var: value: lib.escapeShellArg "${var}=${value}") (environment name job)
        ++ [ ''HOME="$HOME"'' ]
        ++ map (var: ''${var}="$CREDENTIALS_DIRECTORY/${var}"'') (lib.attrNames job.secrets);
    in
    pkgs.writeShellScript "backup-job" ''
      # Output goes through a pipe, as with cron: the journal's socket can't be opened as /dev/stderr.
      exec > >(exec ${pkgs.coreutils}/bin/cat) 2>&1

      # Only the job's own processes hold the lock, and they see none of systemd's variables.
      started=$(
        printf %s ${lib.escapeShellArg command.input} 2>/dev/null | {
          exec 9<${lock}
          ${flock} -n 9 || exit 0
          echo yes
          exec ${pkgs.coreutils}/bin/env -i ${lib.concatStringsSep " " variables} \
            ${shell} -c ${lib.escapeShellArg ":; ${command.script}"} >&2
        }
      )
      status=$?

      # The credentials go when the service ends, so outlast any background step. Those have the
      # lock; detached helpers don't, and mustn't hold up the next run.
      if [ -n "$started" ]; then
        ${flock} -s 9 9<${lock}
      fi
      exit "$status"
    '';

  service = name: job: {
    description = "Backup job ${name}";
    # A deployment leaves a run alone, even if it changes or removes the job.
    restartIfChanged = false;
    unitConfig.X-StopOnRemoval = false;
    startLimitIntervalSec = 0;
    serviceConfig = {
      Type = "oneshot";
      ExecStart = runner name job;
      User = job.user;
      WorkingDirectory = "-~";
      # Detached helpers outlive the run.
      KillMode = "process";
      LoadCredential = lib.mapAttrsToList (
        var: file: "${var}:${lib.replaceStrings [ "%" ] [ "%%" ] (deployed file)}"
      ) job.secrets;
    };
  };

  timer = name: job: {
    description = "Schedule of backup job ${name}";
    wantedBy = [ "timers.target" ];
    timerConfig = {
      OnCalendar = lib.unique (lib.concatMap crontab.calendars (lib.toList job.schedule));
      AccuracySec = "1s";
      # No making up for a run that fell in an outage, or while its predecessor was going.
      Persistent = false;
      DeferReactivation = true;
    };
  };

  units = make: lib.mapAttrs' (name: job: lib.nameValuePair (unitName name) (make name job));
in
{
  systemd.services = units service jobs;
  systemd.timers = units timer (lib.filterAttrs (_: job: !job.paused && job.schedule != [ ]) jobs);
}
