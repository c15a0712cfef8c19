{ lib, host, ... }:
let
  port = host.spool.port or 7400;
  # NixOS resolves a host's own names to 127.0.0.2.
  address = "${host.mesh.address}:${toString port}";
in
lib.mkIf (host ? spool) {
  systemd.services.spool = {
    wantedBy = [ "multi-user.target" ];
    wants = [ "mesh-${host.mesh.interface}.service" ];
    after = [ "mesh-${host.mesh.interface}.service" ];
    environment.SPOOL_LISTEN = "0.0.0.0:${toString port}";
    serviceConfig.ExecStart = "/opt/spool/bin/spoold";
  };

  systemd.services.spool-probe = {
    startAt = "minutely";
    environment.SPOOL_TARGET = address;
    serviceConfig.ExecStart = "/opt/spool/bin/probe";
  };

  networking.firewall.interfaces.${host.mesh.interface}.allowedTCPPorts = [ port ];
}
