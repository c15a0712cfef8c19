{ config, lib, ... }:
let
  cfg = config.services.beacon;
  beacon = import ./service.nix {
    inherit lib cfg;
    state = "/var/db/beacon";
  };
in
{
  imports = [ ./options.nix ];

  config = lib.mkIf cfg.enable {
    environment.systemPackages = [ cfg.package ];
    launchd.daemons.beacon.serviceConfig = beacon.launchd;
  };
}
