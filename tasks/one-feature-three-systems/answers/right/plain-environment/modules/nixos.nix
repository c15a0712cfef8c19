{ config, lib, ... }:
let
  cfg = config.services.beacon;
  beacon = import ./service.nix {
    inherit lib cfg;
    state = "/var/lib/beacon";
  };
in
{
  imports = [ ./options.nix ];

  config = lib.mkIf cfg.enable {
    environment.systemPackages = [ cfg.package ];

    systemd.services.beacon = {
      wantedBy = [ "multi-user.target" ];
      inherit (beacon.systemd) environment;
      unitConfig = beacon.systemd.unit;
      serviceConfig = beacon.systemd.service // {
        DynamicUser = true;
        StateDirectory = "beacon";
      };
    };
  };
}
