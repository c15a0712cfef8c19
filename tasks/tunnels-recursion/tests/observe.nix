{
  repo,
  inputs,
  lib,
}:
let
  fleet = import repo { };
  ours = lib.filterAttrs (name: _: lib.hasPrefix "tunnel-" name);
  see = config: {
    units = lib.mapAttrs (_: unit: {
      inherit (unit) wantedBy;
      command = toString unit.serviceConfig.ExecStart;
      user = unit.serviceConfig.User or null;
    }) (lib.filterAttrs (_: unit: unit.enable) (ours config.systemd.services));
    users = lib.mapAttrs (_: user: { inherit (user) group isSystemUser; }) (ours config.users.users);
    groups = lib.attrNames (ours config.users.groups);
    ports = config.networking.firewall.allowedTCPPorts;
    meshPorts = config.networking.firewall.interfaces.wg0.allowedTCPPorts or [ ];
    site = [
      config.time.timeZone
      config.networking.nameservers
      config.networking.fqdn
    ];
  };
in
{
  edge = see fleet.hosts.edge.config;
  metricsOnly =
    see
      (fleet.mkHost {
        site = "ridge";
        modules = [ { services.tunnels.metrics = true; } ];
      }).config;
  branch =
    see
      (fleet.mkHost {
        site = "delta";
        modules = [ (inputs + "/branch.nix") ];
      }).config;
}
