# `publish`, and the daemon behind it that keeps the releases. See docs/publishing.md.
{
  config,
  lib,
  fleet,
  files,
  scripts,
  ...
}:
let
  cfg = config.hedgerow.releases;
  socket = "/run/publish.socket";

  client = scripts.python "publish" ./publish.py { settings.SOCKET = socket; };

  daemon = scripts.python "publishd" ./publishd.py {
    settings = {
      LIBRARY = ../releases;
      FOLDER = cfg.folder;
      KEEP = toString cfg.keep;
      PUBLISHERS = "/etc/hedgerow/publishers";
      WEB_HOSTS = toString (map (host: host.name) (fleet.withRole "web"));
      NUDGE_PORT = toString cfg.nudgePort;
    };
  };
in
{
  imports = [ ../releases.nix ];

  environment.systemPackages = [ client ];

  # Read for each request, so that a new member doesn't restart the daemon under somebody's upload.
  environment.etc."hedgerow/publishers".source = files."publishers";

  systemd.sockets.publishd = {
    wantedBy = [ "sockets.target" ];
    listenStreams = [ socket ];
    socketConfig.SocketMode = "0666";
  };

  systemd.services.publishd = {
    description = "Turn members' uploads into releases";
    serviceConfig = {
      ExecStart = lib.getExe daemon;
      User = "releases";
      SyslogIdentifier = "publishd";
      ProtectSystem = "strict";
      ProtectHome = true;
      ReadWritePaths = [ cfg.folder ];
      NoNewPrivileges = true;
    };
  };

  hedgerow.backedUp = [ cfg.folder ];
}
