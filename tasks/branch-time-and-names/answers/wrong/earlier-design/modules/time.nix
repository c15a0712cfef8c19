{
  config,
  headOffice,
  lib,
  site,
  ...
}:
let
  inherit (config.services.timesyncd) servers;
in
{
  services.timesyncd = {
    enable = true;
    settings.Time = {
      # Setting NTP replaces what NixOS makes of `servers`, so they are repeated here.
      NTP =
        lib.optionals (servers != null) servers
        ++ site.ntp
        ++ lib.optionals (!site.isolated) headOffice.ntp;
      # Empty, not absent, which would leave systemd's built-in servers.
      FallbackNTP = lib.mkIf site.isolated "";
      PollIntervalMaxSec = lib.mkDefault 256;
      ConnectionRetrySec = lib.mkDefault 10;
    };
  };

  # The team's lines go in as typed, after ours. Not in a drop-in: a deploy only
  # restarts timesyncd when this file changes.
  environment.etc."systemd/timesyncd.conf".text = lib.mkAfter site.timesyncd;
}
