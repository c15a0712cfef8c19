{ config, lib, ... }:
with config.services.beacon;
{
  imports = [ ./options.nix ];
  environment.systemPackages = lib.optional enable package;
  launchd.daemons.beacon = lib.mkIf enable {
    command = "${package}/bin/beacon --url '${url}' --label '${label}' --state /var/db/beacon";
    environment = lib.mkIf (proxy != null) { HTTPS_PROXY = proxy; };
    serviceConfig.KeepAlive = true;
  };
}
