# The research network usually fails further up, with our link still lit. So we ping through it.
{
  config,
  pkgs,
  site,
  ...
}:
let
  cfg = config.campus.uplinks.research;

  uplink = pkgs.writeShellScriptBin "uplink" (builtins.readFile ./uplink.sh);
in
{
  environment.systemPackages = [ uplink ];

  systemd.tmpfiles.rules = [
    "d /run/uplink 0755 root root"
    "d /run/cable 0755 root root"
  ];

  systemd.services.uplink-watch = {
    description = "Choice of the uplink";
    wantedBy = [ "multi-user.target" ];
    after = [ "network.target" ];
    path = [
      pkgs.iproute2
      pkgs.iputils
    ];
    environment = {
      INTERFACE = cfg.interface;
      CABLE = config.campus.uplinks.cable.interface;
      BEACONS = toString cfg.beacons;
      STATUS_PAGE = site.address.www;
    };
    serviceConfig = {
      ExecStart = "${pkgs.runtimeShell} ${./uplink-watch.sh}";
      ExecStopPost = "${pkgs.runtimeShell} ${./uplink-watch.sh} clean-up";
      SyslogIdentifier = "uplink-watch";
      Restart = "always";
      RestartSec = 2;
    };
  };
}
