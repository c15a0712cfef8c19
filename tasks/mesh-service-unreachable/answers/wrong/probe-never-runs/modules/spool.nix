{
  lib,
  host,
  ...
}:
let
  port = host.spool.port or 7400;
  address = "${host.mesh.address}:${toString port}";
  meshUnit = "mesh-${host.mesh.interface}.service";
in
lib.mkIf (host ? spool) {
  systemd.services.spool = {
    wantedBy = [ "multi-user.target" ];
    wants = [ meshUnit ];
    # The address can't be bound until the mesh is up.
    after = [
      "network.target"
      meshUnit
    ];
    environment.SPOOL_LISTEN = address;
    serviceConfig.ExecStart = "/opt/spool/bin/spoold";
  };

  systemd.services.spool-probe = {
    after = [
      meshUnit
      "spool.service"
    ];
    environment.SPOOL_TARGET = address;
    serviceConfig.ExecStart = "/opt/spool/bin/probe";
  };

  networking.firewall.interfaces.${host.mesh.interface}.allowedTCPPorts = [ port ];
}
