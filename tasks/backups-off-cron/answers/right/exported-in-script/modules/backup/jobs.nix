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
      serviceConfig = {
        Type = "oneshot";
        User = job.user;
        KillMode = "process";
        ExecStart = pkgs.writeShellScript "backup-job" ''
          set -o pipefail
          unset LANG
          export PATH=/run/current-system/sw/bin SHELL=${bash} NIX_CONF_DIR=/etc/nix
          export ${lib.escapeShellArgs (lib.mapAttrsToList (key: value: "${key}=${value}") (variables name))} HOME
          ${lib.concatMapStrings (key: "export ${key}=\"$CREDENTIALS_DIRECTORY/${key}\"\n") (lib.attrNames job.secrets)}
          cd "$HOME" || exit
          { printf %s ${lib.escapeShellArg input} || true; } |
            ${pkgs.util-linux}/bin/flock -n -E 0 /run/backup-locks/${job.lock} ${bash} -c ${lib.escapeShellArg command} 2>&1 |
            cat
        '';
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
