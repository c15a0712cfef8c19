{
  headOffice,
  lib,
  site,
  ...
}:
{
  services.timesyncd = {
    enable = true;
    fallbackServers = lib.mkIf site.isolated [ ];
  };

  environment.etc."systemd/timesyncd.conf".text = lib.mkAfter (
    lib.concatLines (
      map (server: "NTP=${server}") (site.ntp ++ lib.optionals (!site.isolated) headOffice.ntp)
      ++ [
        "PollIntervalMaxSec=256"
        "ConnectionRetrySec=10"
        site.timesyncd
      ]
    )
  );
}
