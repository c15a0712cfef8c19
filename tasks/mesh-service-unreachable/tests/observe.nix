{ repo, lib }:
let
  hosts = import repo;
  lists = rules: {
    tcp = rules.allowedTCPPorts;
    udp = rules.allowedUDPPorts;
    ranges = rules.allowedTCPPortRanges ++ rules.allowedUDPPortRanges;
  };
in
{
  host =
    name:
    let
      inherit (hosts.${name}.config) networking systemd;
      inherit (networking) firewall;
    in
    {
      inherit (networking) hosts extraHosts fqdn;
      inherit (firewall) enable trustedInterfaces;
      raw = firewall.extraCommands + firewall.extraInputRules;
      everywhere = lists firewall;
      interfaces = lib.mapAttrs (_: lists) firewall.interfaces;
      units = lib.mapAttrs (unitName: unit: {
        inherit (unit) after before wantedBy requiredBy;
        timed = systemd.timers.${unitName}.wantedBy or [ ] != [ ];
        pulls = unit.wants ++ unit.requires ++ unit.bindsTo;
        environment = removeAttrs unit.environment [ "PATH" ];
      }) (lib.filterAttrs (name: unit: lib.match "spool.*|worker|mesh-.*" name != null && unit.enable) systemd.services);
    };
}
