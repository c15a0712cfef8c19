# Web hosts fetch releases from the shell host: when it nudges them, and by the clock in case they missed that.
{
  config,
  lib,
  pkgs,
  fleet,
  scripts,
  ...
}:
let
  cfg = config.hedgerow.releases;

  sync = scripts.shell "release-sync" ./sync.sh {
    path = [
      pkgs.rsync
      pkgs.util-linux
    ];
    settings = {
      FOLDER = cfg.folder;
      KEEP = toString cfg.keep;
      SOURCE = "rsync://releases@${fleet.hosts.shell1.back}/releases";
      PASSWORD_FILE = config.hedgerow.secrets.releases.path;
    };
  };

  common = {
    ExecStart = lib.getExe sync;
    User = "releases";
    StandardError = "journal";
    SyslogIdentifier = "release-sync";
    # Without this, systemd has three lines to say every ten seconds.
    LogLevelMax = "notice";
    SyslogLevel = "notice";
    ProtectSystem = "strict";
    ReadWritePaths = [ cfg.folder ];
  };
in
{
  hedgerow.secrets.releases.group = "releases";

  systemd.services.release-sync = {
    description = "Fetch new releases";
    after = [ "network.target" ];
    serviceConfig = common // {
      Type = "oneshot";
      StandardOutput = "null";
    };
    unitConfig.StartLimitIntervalSec = 0;
  };

  systemd.timers.release-sync = {
    wantedBy = [ "timers.target" ];
    timerConfig = {
      OnActiveSec = 0;
      OnUnitInactiveSec = 10;
      AccuracySec = 1;
    };
  };

  systemd.sockets.release-nudge = {
    wantedBy = [ "sockets.target" ];
    listenStreams = [ "0.0.0.0:${toString cfg.nudgePort}" ];
    socketConfig.Accept = true;
  };

  systemd.services."release-nudge@" = {
    description = "Fetch new releases, since the shell host asks";
    unitConfig.CollectMode = "inactive-or-failed";
    serviceConfig = common // {
      StandardInput = "socket";
    };
  };

  hedgerow.admit.nudge = {
    port = cfg.nudgePort;
    from = [ "shell" ];
  };
}
