# A web host serves the public repositories to the edges, from a copy of its own.
{
  config,
  lib,
  pkgs,
  fleet,
  scripts,
  ...
}:
let
  public = import ../public-git.nix { inherit fleet; };

  sync = scripts.shell "git-sync" ./git-sync.sh {
    path = [
      pkgs.rsync
      pkgs.util-linux
    ];
    settings = {
      FOLDER = public.folder;
      SOURCE = "rsync://releases@${fleet.hosts.shell1.back}/git";
    };
  };

  common = {
    ExecStart = lib.getExe sync;
    # Git works only in repositories that belong to its user.
    User = config.services.cgit.public.user;
    LoadCredential = "releases:${config.hedgerow.secrets.releases.path}";
    StandardError = "journal";
    LogLevelMax = "notice";
    SyslogLevel = "notice";
  };
in
{
  systemd.tmpfiles.rules = [ "d ${public.folder} 0755 cgit cgit" ];

  services.cgit.public = {
    enable = true;
    scanPath = public.folder;
    nginx.virtualHost = public.name;
    # Nothing else is in the folder.
    gitHttpBackend.checkExportOkFiles = false;
    settings = {
      remove-suffix = true;
      clone-url = "https://${public.name}/$CGIT_REPO_URL.git";
    };
  };

  services.nginx.virtualHosts.${public.name} = {
    listen = [
      {
        addr = "0.0.0.0";
        inherit (public) port;
      }
    ];
    extraConfig = ''
      if (!-e ${public.folder}/.filled) {
        return 503;
      }
    '';
  };

  systemd.services.git-sync = {
    description = "Fetch the public repositories";
    serviceConfig = common // {
      Type = "oneshot";
    };
    unitConfig.StartLimitIntervalSec = 0;
  };

  systemd.timers.git-sync = {
    wantedBy = [ "timers.target" ];
    timerConfig = {
      OnActiveSec = 0;
      OnUnitInactiveSec = 10;
      AccuracySec = 1;
    };
  };

  systemd.sockets.git-nudge = {
    wantedBy = [ "sockets.target" ];
    listenStreams = [ "0.0.0.0:${toString public.nudgePort}" ];
    socketConfig.Accept = true;
  };

  systemd.services."git-nudge@" = {
    description = "Fetch the public repositories, since the shell host asks";
    unitConfig.CollectMode = "inactive-or-failed";
    serviceConfig = common // {
      StandardInput = "socket";
    };
  };

  hedgerow.admit = {
    git = {
      inherit (public) port;
      from = [ "edge" ];
    };
    git-nudge = {
      port = public.nudgePort;
      from = [ "shell" ];
    };
  };
}
