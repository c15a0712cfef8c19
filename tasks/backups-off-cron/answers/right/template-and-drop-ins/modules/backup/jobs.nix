{
  config,
  host,
  jobs,
  lib,
  pkgs,
  utils,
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
      overrideStrategy = "asDropin";
      path = [ config.system.path ];
      environment = {
        SHELL = bash;
        LANG = "C";
        NIX_CONF_DIR = "/etc/nix";
      }
      // lib.mapAttrs (_: lib.replaceStrings [ "%" ] [ "%%" ]) (variables name)
      // lib.mapAttrs (variable: _: "%d/${variable}") job.secrets;
      serviceConfig = {
        User = job.user;
        StandardInput = "file:${pkgs.writeText "input" input}";
        ExecStart = utils.escapeSystemdExecArgs [
          (pkgs.writeShellScript "until-unlocked" ''
            flock --nonblock --shared "$4" true || exit 0
            "$@"
            set -- $? "$4"
            flock --shared "$2" true
            exit "$1"
          '')
          "${pkgs.util-linux}/bin/flock"
          "--nonblock"
          "--conflict-exit-code=0"
          "/run/backup-locks/${job.lock}"
          bash
          "-c"
          command
        ];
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
  systemd.services = units service // {
    "backup@" = {
      restartIfChanged = false;
      unitConfig.X-StopOnRemoval = false;
      serviceConfig.KillMode = "process";
      serviceConfig.Type = "oneshot";
      serviceConfig.WorkingDirectory = "~";
    };
  };
  systemd.timers = units timer;
}
