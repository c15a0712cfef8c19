{
  repo,
  inputs,
  pkgs,
  kit,
  system,
}:
let
  fleet = import repo { inherit system; };
  hosts = {
    inherit (fleet.hosts) edge;
    metricsOnly = fleet.mkHost {
      site = "ridge";
      modules = [ { services.tunnels.metrics = true; } ];
    };
    misspelt = fleet.mkHost {
      site = "harbor";
      modules = [ ];
    };
    branch = fleet.mkHost {
      site = "delta-2";
      modules = [ (inputs + "/branch.nix") ];
    };
  };
in
{
  host = name: kit.systemFiles hosts.${name}.config;
  socat = "${pkgs.socat}/bin/socat";
  account = name: user: { inherit (hosts.${name}.config.users.users.${user}) group isSystemUser; };
  site = name: with hosts.${name}.config; [
    time.timeZone
    networking.nameservers
    networking.fqdn
    hosts.${name}.config.system.stateVersion
  ];
}
