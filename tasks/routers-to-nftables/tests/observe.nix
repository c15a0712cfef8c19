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

  # What runs when the system is activated or the firewall's service changes state.
  bundle =
    host:
    let
      inherit (hosts.${host}) config options _module;
      own =
        option:
        lib.concatMap (definition: lib.attrNames definition.value) (
          lib.filter (
            definition: !lib.hasPrefix _module.specialArgs.modulesPath (toString definition.file)
          ) option.definitionsWithLocations
        );
      units = map (name: "${name}.service") (own options.systemd.services ++ [ "nftables" ]);
    in
    pkgs.writeText "bundle" (
      builtins.toJSON {
        units = lib.mapAttrs (_: unit: {
          inherit (unit) text;
          wanted = unit.wantedBy ++ unit.requiredBy != [ ];
        }) (lib.filterAttrs (name: unit: lib.elem name units && unit.enable) config.systemd.units);
        activation = map (
          name: config.system.activationScripts.${name}.text or config.system.activationScripts.${name}
        ) (own options.system.activationScripts);
        etc = lib.listToAttrs (
          map (name: lib.nameValuePair "/etc/${name}" "${config.environment.etc.${name}.source}") (
            own options.environment.etc
          )
        );
      }
    );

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
