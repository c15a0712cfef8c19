{ config, lib, ... }:
let
  inherit (config) site;
  zones = lib.attrValues site.zones;
  interfacesWith = flag: lib.concatMap (zone: lib.optionals zone.${flag} zone.interfaces) zones;

  hooks = [
    "raw PREROUTING site-blocked"
    "mangle FORWARD site-mss"
    "nat PREROUTING site-dnat"
    "nat POSTROUTING site-snat"
    "filter FORWARD site-forward"
  ];
  eachHook = commands: ''
    for hook in ${lib.escapeShellArgs hooks}; do
      read -r table builtin chain <<< "$hook"
      ${commands}
    done
  '';
  tearDown = eachHook ''
    ip46tables -t "$table" -D "$builtin" -j "$chain" 2>/dev/null || true
    ip46tables -t "$table" -F "$chain" 2>/dev/null || true
    ip46tables -t "$table" -X "$chain" 2>/dev/null || true
  '';
in
{
  networking.nat = {
    enable = interfacesWith "masquerade" != [ ];
    externalInterface = site.uplink.interface;
    externalIP = site.uplink.natAddress;
    internalInterfaces = interfacesWith "masquerade";
  };

  networking.firewall = {
    rejectPackets = site.refuse;
    trustedInterfaces = interfacesWith "trusted";
    interfaces = lib.mkMerge (
      map (
        zone:
        lib.genAttrs zone.interfaces (_: {
          allowedTCPPorts = zone.tcp;
          allowedUDPPorts = zone.udp;
        })
      ) zones
    );

    extraCommands = ''
      ip46tables -P FORWARD DROP
      ${tearDown}
      ${eachHook ''
        ip46tables -t "$table" -N "$chain"
        ip46tables -t "$table" -I "$builtin" -j "$chain"
      ''}
      ${import ./filter.nix { inherit lib site; }}
      ${import ./translate.nix { inherit lib site; }}
    '';
    extraStopCommands = tearDown;
  };
}
