# Starts services once their interface has its addresses, without holding up the boot.
{
  config,
  lib,
  station,
  ...
}:
let
  cfg = config.survey.linkServices;
  known = interface: interface != null && station.interfaces ? ${interface};
  byInterface = lib.groupBy (name: cfg.${name}) (
    lib.filter (name: known cfg.${name}) (lib.attrNames cfg)
  );

  # The address unit comes and goes with the device, and takes the services with it.
  scripted =
    interface: names:
    let
      addresses = "network-addresses-${interface}";
    in
    lib.genAttrs names (_: {
      wantedBy = [ "${addresses}.service" ];
      bindsTo = [ "${addresses}.service" ];
      partOf = [ "${addresses}.service" ];
      after = [ "${addresses}.service" ];
    })
    // {
      # Otherwise a service that a deploy adds would wait for the next boot.
      ${addresses}.restartTriggers = names;
    };

  # Not systemd-networkd-wait-online@, which gives up after two minutes.
  networkd =
    interface: names:
    let
      wait = "link-wait-${interface}";
    in
    lib.genAttrs names (_: {
      wantedBy = [ "link-services.target" ];
      requires = [ "${wait}.service" ];
      after = [ "${wait}.service" ];
    })
    // {
      ${wait} = {
        description = "Wait for the addresses of ${interface}";
        wants = [ "systemd-networkd.service" ];
        after = [ "systemd-networkd.service" ];
        # A deploy would wait for the cable too.
        restartIfChanged = false;
        serviceConfig = {
          Type = "oneshot";
          RemainAfterExit = true;
          TimeoutStartSec = "infinity";
          ExecStart = "${config.systemd.package}/lib/systemd/systemd-networkd-wait-online --interface=${interface} --timeout=0";
        };
      };
    };

  inherit (config.networking) useNetworkd;
in
{
  options.survey.linkServices = lib.mkOption {
    description = "For each service that needs the addresses of an inventory interface, that interface.";
    internal = true;
    type = lib.types.attrsOf (lib.types.nullOr lib.types.str);
    default = { };
  };

  config = {
    assertions = lib.mapAttrsToList (name: interface: {
      assertion = known interface;
      message = "${name} must name one of ${station.name}'s interfaces in the inventory.";
    }) cfg;

    systemd.services = lib.concatMapAttrs (if useNetworkd then networkd else scripted) byInterface;

    systemd.targets.link-services = lib.mkIf (useNetworkd && cfg != { }) {
      description = "Services that wait for an interface";
      wantedBy = [ "multi-user.target" ];
      # With them, a target waits for all that it wants.
      unitConfig.DefaultDependencies = false;
    };
  };
}
