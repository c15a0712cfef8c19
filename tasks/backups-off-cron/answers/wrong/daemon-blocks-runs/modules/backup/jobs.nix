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

  # As systemd-escape without --path, for the characters that a name may have.
  unitName =
    name:
    let
      escaped = lib.replaceStrings [ "/" "-" " " ] [ "-" "\\x2d" "\\x20" ] name;
    in
    "backup@" + (if lib.hasPrefix "." name then "\\x2e" + lib.removePrefix "." escaped else escaped);

  # Where scripts/deploy puts a secret. Never interpolate the path itself:
  # that copies the file to the store.
  deployed =
    file:
    let
      root = toString ../../secrets + "/";
    in
    if lib.hasPrefix root (toString file) then
      "/etc/backup-secrets/" + lib.removePrefix root (toString file)
    else
      throw "backup: ${toString file} is not under secrets/";

  # In the crontab a variable held for all later lines, so a job also has those
  # of the jobs that sort before it, paused or not. Jobs rely on this: db1's
  # verify uses the cache of offsite.
  environmentOf =
    name:
    lib.mergeAttrsList (
      [
        {
          SHELL = shell;
          PATH = "${config.system.path}/bin:${config.system.path}/sbin";
          NIX_CONF_DIR = "/etc/nix";
        }
        (host.environment or { })
      ]
      ++ lib.mapAttrsToList (_: job: job.environment) (lib.filterAttrs (other: _: other <= name) jobs)
    );

  # env -i, because cron gave a job none of systemd's variables, such as LANG.
  runner =
    name: job:
    let
      inherit (crontab.splitCommand job.command) command stdin;
      arguments =
        lib.mapAttrsToList (variable: value: lib.escapeShellArg "${variable}=${value}") (environmentOf name)
        ++ map (variable: ''${variable}="''$${variable}"'') [
          "HOME"
          "USER"
          "LOGNAME"
        ]
        ++ map (variable: ''${variable}="$CREDENTIALS_DIRECTORY/${variable}"'') (lib.attrNames job.secrets)
        ++ [
          "${shell} -c ${lib.escapeShellArg "exec 9</run/backup-locks/${job.lock}; flock -n 9 || exit 0; ${command}"}"
        ];
    in
    pkgs.writeShellScript "backup-job" ''
      printf %s ${lib.escapeShellArg stdin} | ${pkgs.coreutils}/bin/env -i \
        ${lib.concatStringsSep " \\\n  " arguments}
    '';

  service = name: job: {
    description = "Backup job ${name}";
    # A deployment leaves a run that is under way alone.
    restartIfChanged = false;
    unitConfig.X-StopOnRemoval = false;
    serviceConfig = {
      Type = "exec";
      # What a command leaves in the background carries on, with its secrets.
      ExitType = "cgroup";
      ExecStart = "${runner name job}";
      User = job.user;
      WorkingDirectory = "-~";
      LoadCredential = lib.mapAttrsToList (
        variable: file: "${variable}:${lib.replaceStrings [ "%" ] [ "%%" ] (deployed file)}"
      ) job.secrets;
    };
  };

  timer = name: job: {
    description = "Schedule of backup job ${name}";
    wantedBy = [ "timers.target" ];
    timerConfig = {
      # In the host's zone: our cron took no notice of CRON_TZ.
      OnCalendar = lib.unique (lib.concatMap crontab.calendars (lib.toList job.schedule));
      # A run starts in its own minute or not at all: neither after an outage,
      # nor once an overlong predecessor ends.
      AccuracySec = "1s";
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
