{ lib, host, ... }:
let
  port = host.spool.port or 7400;
  # NixOS resolves a host's own names to 127.0.0.2.
  address = "${host.mesh.address}:${toString port}";
in
lib.mkIf (host ? spool) {
  systemd.services.spool = {
    wantedBy = [ "multi-user.target" ];
    environment.SPOOL_LISTEN = address;
    serviceConfig.ExecStart = "/opt/spool/bin/spoold";
  };

  systemd.services.spool-probe = {
    startAt = "minutely";
    environment.SPOOL_TARGET = address;
    serviceConfig.ExecStart = "/opt/spool/bin/probe";
  };

  systemd.services."mesh-${host.mesh.interface}" = {
    before = [ "spool.service" ];
    requiredBy = [ "spool.service" ];
  };

  networking.firewall.interfaces.${host.mesh.interface}.allowedTCPPorts = [ port ];
}
