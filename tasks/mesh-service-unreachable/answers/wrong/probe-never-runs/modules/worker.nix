{
  lib,
  inventory,
  host,
  ...
}:
let
  spools = lib.filterAttrs (_: entry: entry ? spool) inventory;
  address = name: entry: "${name}.mesh.example.org:${toString (entry.spool.port or 7400)}";
in
lib.mkIf (host ? worker) {
  systemd.services.worker = {
    wantedBy = [ "multi-user.target" ];
    wants = [ "mesh-${host.mesh.interface}.service" ];
    after = [ "mesh-${host.mesh.interface}.service" ];
    environment.SPOOL_SERVERS = lib.concatStringsSep "," (lib.mapAttrsToList address spools);
    serviceConfig.ExecStart = "/opt/spool/bin/worker";
    serviceConfig.Restart = "always";
  };
}
