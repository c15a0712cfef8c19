# The research network usually fails further up, with our link still lit. So we ping through it.
{
  config,
  pkgs,
  site,
  ...
}:
let
  cfg = config.campus.uplinks.research;
  addresses = [ "network-addresses-${cfg.interface}.service" ];

  uplink = pkgs.writeShellScriptBin "uplink" (builtins.readFile ./uplink.sh);
in
{
  environment.systemPackages = [ uplink ];

  systemd.tmpfiles.rules = [ "d /run/uplink 0755 root root" ];

  systemd.services.uplink-watch = {
    description = "Choice of the uplink";
    wantedBy = [ "multi-user.target" ];
    # Starting that unit puts the default route back, so we have to look again.
    partOf = addresses;
    after = addresses;
    path = [
      pkgs.iproute2
      pkgs.iputils
    ];
    environment = {
      INTERFACE = cfg.interface;
      GATEWAY = cfg.gateway;
      BEACONS = toString cfg.beacons;
      STATUS_PAGE = site.address.www;
    };
    serviceConfig = {
      ExecStart = "${pkgs.runtimeShell} ${./uplink-watch.sh}";
      SyslogIdentifier = "uplink-watch";
      Restart = "always";
      RestartSec = 2;
    };
  };
}
