{
  host,
  lib,
  pkgs,
  ...
}:
{
  time.timeZone = host.timeZone;
  environment.systemPackages = map (name: pkgs.${name}) (host.packages or [ ]);
  services.postgresql.enable = host.database or false;

  services.cron.systemCronJobs = lib.mkBefore [
    "*/5 * * * * nobody curl -fsS https://heartbeat.internal/ping/$(hostname)"
  ];
}
