{
  config,
  lib,
  pkgs,
  ...
}:
lib.mkIf (config.services.tunnels.metrics && config.services.tunnels.instances != { }) {
  systemd.services.tunnel-metrics = {
    wantedBy = [ "multi-user.target" ];
    serviceConfig.ExecStart = "${pkgs.socat}/bin/socat -U TCP-LISTEN:9310,fork OPEN:/proc/net/sockstat";
    serviceConfig.DynamicUser = true;
  };
  networking.firewall.interfaces.wg0.allowedTCPPorts = [ 9310 ];
}
