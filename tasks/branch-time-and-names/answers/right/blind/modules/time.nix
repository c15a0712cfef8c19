# See docs/time.md.
{
  config,
  headOffice,
  lib,
  site,
  ...
}:
let
  own = config.services.timesyncd.servers;
  servers = lib.optionals (own != null) own ++ site.ntp ++ lib.optionals (!site.isolated) headOffice.ntp;
in
{
  services.timesyncd = {
    enable = true;
    # The empty list writes `FallbackNTP=`, which also clears the servers built into systemd.
    fallbackServers = lib.mkIf site.isolated (lib.mkForce [ ]);
    settings.Time = {
      # This replaces the value that NixOS derives from `servers`, so it has to include them.
      NTP = lib.mkIf (servers != [ ]) [ (toString servers) ];
      PollIntervalMaxSec = lib.mkDefault 256;
      ConnectionRetrySec = lib.mkDefault 10;
    };
  };

  # Verbatim, as order and repeated keys matter. In the main file, as a change to a drop-in wouldn't restart the service.
  environment.etc."systemd/timesyncd.conf".text = lib.mkIf (config.services.timesyncd.enable && site.timesyncd != "") (
    lib.mkAfter site.timesyncd
  );
}
