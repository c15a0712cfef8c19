{
  config,
  lib,
  host,
  ...
}:
let
  port = host.spool.port or 7400;
in
lib.mkIf (host ? spool) {
  systemd.services.spool = {
    wantedBy = [ "multi-user.target" ];
    wants = [ "mesh-${host.mesh.interface}.service" ];
    after = [ "network.target" ] ++ config.systemd.services.spool.wants;
    environment.SPOOL_LISTEN = "${config.networking.fqdn}:${toString port}";
    serviceConfig.ExecStart = "/opt/spool/bin/spoold";
  };

  systemd.services.spool-probe = {
    startAt = "minutely";
    environment.SPOOL_TARGET = "${config.networking.hostName}:${toString port}";
    serviceConfig.ExecStart = "/opt/spool/bin/probe";
  };

  networking.firewall.interfaces.${host.mesh.interface}.allowedTCPPorts = [ port ];
}
