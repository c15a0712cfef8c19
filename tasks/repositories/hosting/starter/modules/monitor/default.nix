# Asks both edges for the watched sites. The journal is the alert: on-call's phone follows it.
{
  lib,
  fleet,
  files,
  scripts,
  ...
}:
{
  systemd.services.site-monitor = {
    description = "Watch the members' sites";
    wantedBy = [ "multi-user.target" ];
    after = [ "network.target" ];
    serviceConfig = {
      ExecStart = lib.getExe (
        scripts.python "site-monitor" ./monitor.py {
          settings = {
            TARGETS = files."monitor-targets.json";
            EDGES = toString (map (host: host.public) (fleet.withRole "edge"));
          };
        }
      );
      SyslogIdentifier = "site-monitor";
      DynamicUser = true;
      Restart = "always";
      RestartSec = 30;
    };
  };
}
