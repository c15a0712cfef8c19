# The instruments' PCs can't reach the file server. We fetch their data, and hand it in.
{
  config,
  lib,
  pkgs,
  site,
  ...
}:
let
  sources = lib.filterAttrs (_: device: device.pickup != null) config.campus.devices;

  forEach = f: lib.mapAttrs' (name: device: lib.nameValuePair "pickup-${name}" (f name device)) sources;
in
{
  users.users.pickup = {
    isSystemUser = true;
    group = "pickup";
  };
  users.groups.pickup = { };

  systemd.services = forEach (
    name: device: {
      description = "Data from ${name}";
      wants = [ "network-online.target" ];
      after = [ "network-online.target" ];
      path = [ pkgs.rsync ];
      environment = {
        SOURCE = "rsync://${site.address.${name}}/${device.pickup}/";
        TARGET = "rsync://data/instruments-in/${name}/";
      };
      serviceConfig = {
        Type = "oneshot";
        ExecStart = "${pkgs.runtimeShell} ${./pickup.sh}";
        User = "pickup";
        StateDirectory = "pickup/${name}";
        ProtectSystem = "strict";
        PrivateTmp = true;
        Nice = 10;
      };
    }
  );

  systemd.timers = forEach (
    _: _: {
      wantedBy = [ "timers.target" ];
      timerConfig = {
        OnActiveSec = "30min";
        OnUnitInactiveSec = "30min";
        RandomizedDelaySec = "5min";
      };
    }
  );
}
