# The shell host nudges the web hosts after each release, so that they needn't wait for the clock.
{ config, ... }:
let
  cfg = config.hedgerow.releases;
in
{
  systemd.sockets.release-nudge = {
    wantedBy = [ "sockets.target" ];
    listenStreams = [ "0.0.0.0:${toString cfg.nudgePort}" ];
    socketConfig.Accept = true;
  };

  systemd.services."release-nudge@" = {
    description = "Fetch new releases, since the shell host asks";
    unitConfig.CollectMode = "inactive-or-failed";
    serviceConfig = config.systemd.services.release-sync.serviceConfig // {
      StandardInput = "socket";
      StandardOutput = "socket";
    };
  };

  hedgerow.admit.nudge = {
    port = cfg.nudgePort;
    from = [ "shell" ];
  };
}
