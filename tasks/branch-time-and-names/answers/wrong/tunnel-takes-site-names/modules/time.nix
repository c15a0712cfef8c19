{
  config,
  headOffice,
  lib,
  site,
  ...
}:
let
  own = config.services.timesyncd.servers;
in
{
  services.timesyncd = {
    enable = true;
    # An empty list writes "FallbackNTP=", which also drops the servers built into systemd.
    fallbackServers = lib.mkIf site.isolated (lib.mkForce [ ]);
    settings.Time = {
      # This replaces what NixOS makes of `servers`, so they have to be included here.
      NTP = toString (
        lib.optionals (own != null) own ++ site.ntp ++ lib.optionals (!site.isolated) headOffice.ntp
      );
      PollIntervalMaxSec = lib.mkDefault 256;
      ConnectionRetrySec = lib.mkDefault 10;
    };
  };

  # The network team's lines, verbatim and last. They go in the main file rather than a drop-in,
  # because a change to that is what restarts timesyncd on a switch.
  environment.etc."systemd/timesyncd.conf".text = lib.mkAfter site.timesyncd;
}
