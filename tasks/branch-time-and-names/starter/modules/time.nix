{
  headOffice,
  lib,
  site,
  ...
}:
{
  services.timesyncd = {
    enable = true;
    extraConfig = ''
      ${lib.concatMapStringsSep "\n" (server: "NTP=${server}") site.ntp}
      ${if site.isolated then "FallbackNTP=" else "NTP=${toString headOffice.ntp}"}
      PollIntervalMaxSec=256
      ConnectionRetrySec=10
      ${site.timesyncd}
    '';
  };
}
