{
  config,
  host,
  jobs,
  lib,
  pkgs,
  ...
}:
let
  calendar = import ./calendar.nix { inherit lib; };
  bash = "${pkgs.bash}/bin/bash";

  unitName =
    name:
    let
      escaped = lib.replaceStrings [ "-" " " "/" ] [ "\\x2d" "\\x20" "-" ] name;
    in
    "backup@" + (if lib.hasPrefix "." name then "\\x2e" + lib.removePrefix "." escaped else escaped);

  # In a crontab, a variable holds for every line below it.
  variables =
    name:
    lib.mergeAttrsList (
      [ (host.environment or { }) ]
      ++ lib.mapAttrsToList (other: job: lib.optionalAttrs (other <= name) job.environment) jobs
    );

  # The first unescaped % ends the command, and the others end lines of its input.
  pieces =
    command:
    map (lib.replaceStrings [ "\n" ] [ "%" ]) (
      lib.splitString "%" (lib.replaceStrings [ "\\\\" "\\%" ] [ "\\\\" "\n" ] command)
    );

  service =
    name: job:
    let
      command = lib.head (pieces job.command);
      lines = lib.concatStringsSep "\n" (lib.tail (pieces job.command));
      input = if lines == "" then "" else lib.removeSuffix "\n" lines + "\n";
    in
    {
      restartIfChanged = false;
      unitConfig.X-StopOnRemoval = false;
      path = [ config.system.path ];
      environment = {
        SHELL = bash;
        NIX_CONF_DIR = "/etc/nix";
      }
      // lib.mapAttrs (_: lib.replaceStrings [ "%" ] [ "%%" ]) (variables name)
      // lib.mapAttrs (variable: _: "%d/${variable}") job.secrets;
      # The credentials go when the script ends, so it waits for whatever still has the lock.
      script = ''
        exec 9</run/backup-locks/${job.lock}
        flock -n 9 || exit 0
        trap 'exec 9</run/backup-locks/${job.lock}; flock 9' EXIT
        ${bash} -c ${lib.escapeShellArg command} <${pkgs.writeText "input" input}
      '';
      serviceConfig = {
        User = job.user;
        WorkingDirectory = "~";
        KillMode = "process";
        # systemd gives a service the host's language, and cron gave a job none.
        UnsetEnvironment = lib.optional (!variables name ? LANG) "LANG";
        LoadCredential = lib.mapAttrsToList (
          variable: file:
          "${variable}:/etc/backup-secrets${lib.removePrefix (toString ../../secrets) (toString file)}"
        ) job.secrets;
      };
    };

  timer = _: job: {
    wantedBy = [ "timers.target" ];
    timerConfig = {
      OnCalendar = lib.concatMap calendar (lib.toList job.schedule);
      DeferReactivation = true;
    };
  };

  units =
    make:
    lib.mapAttrs' (name: job: lib.nameValuePair (unitName name) (make name job)) (
      lib.filterAttrs (_: job: !job.paused) jobs
    );
in
{
  systemd.services = units service;
  systemd.timers = units timer;
}
