{
  config,
  headOffice,
  lib,
  site,
  ...
}:
let
  dropIn = "systemd/timesyncd.conf.d/site.conf";
in
{
  services.timesyncd.enable = true;

  # Read after timesyncd.conf, so the lists add to the host's own.
  environment.etc.${dropIn}.text = ''
    [Time]
    ${lib.concatMapStringsSep "\n" (server: "NTP=${server}") site.ntp}
    ${if site.isolated then "FallbackNTP=" else "NTP=${toString headOffice.ntp}"}
    PollIntervalMaxSec=256
    ConnectionRetrySec=10
    ${site.timesyncd}
  '';
  systemd.services.systemd-timesyncd.restartTriggers = [ config.environment.etc.${dropIn}.source ];
}
