{
  repo,
  lib,
  pkgs,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });
  routerFor =
    host: site:
    if site == null then
      hosts.${host}
    else
      kit.shared (
        (import repo { inventory.${host} = builtins.fromJSON site; }).${host}.extendModules {
          modules = [
            {
              networking.firewall.allowedTCPPorts = [ 179 ];
              networking.firewall.allowedUDPPortRanges = [
                {
                  from = 3784;
                  to = 3785;
                }
              ];
            }
          ];
        }
      );
in
{
  ruleset =
    host: site:
    let
      inherit (routerFor host site) config;
      running = name: config.systemd.services.${name}.enable or false;
      service = config.systemd.services.nftables;
      scripts = lib.filter (script: lib.isDerivation script && script.name == "nftables-rules") (
        lib.toList service.serviceConfig.ExecStart
      );
    in
    {
      nftables = running "nftables" && service.wantedBy ++ service.requiredBy != [ ];
      iptables = running "firewall" || running "nat";
      text = lib.optionalString (running "nftables") (lib.concatMapStrings (script: script.text) scripts);
    };

  # The starter's start script, from the module that writes it.
  before =
    host: site:
    let
      inherit (routerFor host site) config;
      module = import (pkgs.path + "/nixos/modules/services/networking/firewall-iptables.nix") {
        inherit config lib;
        pkgs = pkgs // {
          writeScriptBin = _: text: text;
        };
      };
    in
    {
      inherit (config) site;
      script = lib.removeSuffix "/bin/firewall-start firewall-start" (
        lib.removePrefix "@" module.config.content.systemd.services.firewall.serviceConfig.ExecStart
      );
    };

  complete = host: kit.complete hosts.${host};
  outline =
    host:
    let
      inherit (hosts.${host}) config;
    in
    kit.outline hosts.${host}
    // {
      links = lib.mapAttrs (_: unit: unit.text) config.systemd.network.units;
      forwarding = map (family: toString config.boot.kernel.sysctl."net.${family}.conf.all.forwarding") [
        "ipv4"
        "ipv6"
      ];
    };
}
