{
  repo,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });

  surroundings =
    { pkgs, ... }:
    {
      # See probe/spy.
      options.survey.hooks = lib.mkOption {
        type = lib.types.attrsOf (lib.types.submodule { config.path = lib.mkBefore [ (pkgs.linkFarm "spies" { bin = "/probe/bin"; }) ]; });
      };
      config.boot.kernel.sysctl."net.ipv6.conf.*.accept_dad" = 0;
      config.services.openssh.hostKeys = lib.mkForce [ { type = "ed25519"; path = "/etc/ssh/host_key"; } ];
    };

  # A hook that something must wait for ends only once the station is quiet, so whatever doesn't wait comes first.
  moreHooks =
    hooks: edition:
    { station, ... }:
    {
      survey.hooks = lib.mapAttrs (
        name: hook:
        hook // {
          script = ''
            ${lib.optionalString (hook.on == "pre-network") "# ${edition}"}
            ${lib.optionalString (hook.on == "pre-network" || lib.any (other: other.after or [ ] == [ name ]) (lib.attrValues hooks)) "/probe/settle"}
            note ${name}
          '';
        }
      ) (lib.filterAttrs (_: hook: station.interfaces ? ${hook.interface or "eth0"}) hooks);
    };

  extended = host: modules: hosts.${host}.extendModules { inherit modules; };
  complaints = { config, ... }: kit.failedAssertions config ++ config.warnings;
in
{
  entry = host: (import (repo + "/inventory.nix")).${host};
  system = host: kit.bootable (extended host [ surroundings ]);
  unseenSystem = host: hooks: edition: kit.bootable (extended host [ surroundings (moreHooks hooks edition) ]);

  complaints = host: complaints hosts.${host};
  unseenComplaints = host: hooks: complaints (extended host [ (moreHooks hooks "") ]);
  complete = host: kit.complete hosts.${host};
  whole =
    host:
    let
      inherit (hosts.${host}) config;
    in
    {
      outline = kit.outline hosts.${host};
      same = {
        inherit (config.networking) useNetworkd useDHCP defaultGateway;
        inherit (config.systemd.network.wait-online) anyInterface;
        addresses = lib.mapAttrs (_: interface: interface.ipv4.addresses) config.networking.interfaces;
        ports = config.networking.firewall.interfaces;
        idle = config.services.logind.settings.Login.IdleAction or null;
        sleep = config.systemd.sleep.settings;
        powerManagement = config.powerManagement.enable;
      };
    };
}
