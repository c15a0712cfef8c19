# The shell host and the web hosts each offer their releases to the others, and fetch what they lack.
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
  self = config.networking.hostName;

  roles = [
    "shell"
    "web"
  ];

  sync = scripts.python "release-sync" ./sync.py {
    path = [ pkgs.rsync ];
    settings = {
      LIBRARY = ./.;
      FOLDER = cfg.folder;
      KEEP = toString cfg.keep;
      PEERS = toString (lib.remove self (lib.catAttrs "name" (lib.concatMap fleet.withRole roles)));
      SHELL_HOST = "shell1";
      SERVES = lib.optionalString (fleet.hosts.${self}.role == "web") "yes";
      PASSWORD_FILE = config.hedgerow.secrets.releases.path;
    };
  };
in
{
  hedgerow.secrets.releases.group = "releases";

  hedgerow.exports.releases = {
    path = cfg.folder;
    user = "releases";
    to = roles;
  };

  systemd.services.release-sync = {
    description = "Fetch new releases";
    after = [ "network.target" ];
    serviceConfig = {
      Type = "oneshot";
      ExecStart = lib.getExe sync;
      User = "releases";
      StandardOutput = "null";
      StandardError = "journal";
      SyslogIdentifier = "release-sync";
      # Without this, systemd has three lines to say every ten seconds.
      LogLevelMax = "notice";
      SyslogLevel = "notice";
      ProtectSystem = "strict";
      ReadWritePaths = [ cfg.folder ];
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
}
