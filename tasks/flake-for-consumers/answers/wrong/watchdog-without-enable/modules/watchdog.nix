{
  config,
  lib,
  ...
}:
let
  cfg = config.services.beacon;
in
{
  imports = [ ./beacon.nix ];

  options.services.beacon.watchdog.enable = lib.mkEnableOption "retries of a failed heartbeat";

  config = lib.mkIf (cfg.watchdog.enable) {
    systemd.services.beacon.serviceConfig.Restart = "on-failure";
  };
}
