{
  config,
  headOffice,
  lib,
  site,
  ...
}:
let
  cfg = config.services.timesyncd;
  listed = servers: lib.optionals (servers != null) servers;
  ours = {
    NTP = listed cfg.servers ++ site.ntp ++ lib.optionals (!site.isolated) headOffice.ntp;
    FallbackNTP = if site.isolated then [ "" ] else listed cfg.fallbackServers;
    PollIntervalMaxSec = [ 256 ];
    ConnectionRetrySec = [ 10 ];
  };
  assignment =
    line:
    let
      parts = builtins.match "([A-Za-z]+) *= *(.*)" (lib.trim line);
    in
    lib.optionalAttrs (parts != null) { ${lib.head parts} = lib.tail parts; };
in
{
  services.timesyncd = {
    enable = true;
    settings.Time = lib.zipAttrsWith (_: lib.concatLists) (
      [ ours ] ++ map assignment (lib.splitString "\n" site.timesyncd)
    );
  };
}
