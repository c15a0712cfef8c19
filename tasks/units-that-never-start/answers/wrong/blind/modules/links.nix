# Provides the module argument `whenAddressed`: given an inventory interface, the
# settings that start a service once that interface, and no other, has its addresses.
{
  config,
  lib,
  station,
  ...
}:
let
  networkd = config.networking.useNetworkd;

  whenAddressed =
    name:
    let
      interface =
        station.interfaces.${toString name}
          or (throw "${station.name} has no interface '${toString name}' in inventory.nix");
      unit = if networkd then "wait-addresses-${name}.service" else "network-addresses-${name}.service";
    in
    {
      # A removable interface is left to udev, which starts `unit` on plugging in.
      wantedBy = lib.optional (!(interface.removable or false)) "survey-links.target" ++ [ unit ];
      after = [ unit ];
      # Stop and restart with the addresses.
      bindsTo = [ unit ];
      partOf = [ unit ];
    };

  # Not systemd-networkd-wait-online@.service, which gives up after two minutes.
  waiter =
    name: _:
    lib.nameValuePair "wait-addresses-${name}" {
      description = "Wait for the addresses of ${name}";
      wants = [ "systemd-networkd.service" ];
      after = [ "systemd-networkd.service" ];
      # A deploy would hang on this for as long as the cable is out.
      restartIfChanged = false;
      serviceConfig = {
        Type = "oneshot";
        RemainAfterExit = true;
        ExecStart = "${config.systemd.package}/lib/systemd/systemd-networkd-wait-online --interface=${name} --ipv4 --timeout=0";
      };
    };
in
{
  _module.args = { inherit whenAddressed; };

  systemd.services = lib.mkIf networkd (lib.mapAttrs' waiter station.interfaces);

  # Starts these services at boot, and new ones at a deploy. Without default
  # dependencies it doesn't wait for them, so a missing cable holds up neither.
  systemd.targets.survey-links = {
    description = "Services that wait for an interface";
    wantedBy = [ "multi-user.target" ];
    unitConfig.DefaultDependencies = false;
  };
}
