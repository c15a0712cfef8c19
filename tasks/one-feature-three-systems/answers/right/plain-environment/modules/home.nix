{ config, lib, pkgs, ... }:
let
  cfg = config.services.beacon;
  beacon = import ./service.nix {
    inherit lib cfg;
    state = "${config.xdg.stateHome}/beacon";
  };
in
{
  imports = [ ./options.nix ];

  config = lib.mkIf cfg.enable {
    home.packages = [ cfg.package ];

    systemd.user.services = lib.mkIf pkgs.stdenv.hostPlatform.isLinux {
      beacon = {
        Unit = beacon.systemd.unit;
        Service = beacon.systemd.service // {
          Environment = lib.mapAttrsToList (name: value: builtins.toJSON "${name}=${value}") beacon.systemd.environment;
        };
        Install.WantedBy = [ "default.target" ];
      };
    };

    launchd.agents = lib.mkIf pkgs.stdenv.hostPlatform.isDarwin {
      beacon = {
        enable = true;
        config = beacon.launchd;
      };
    };
  };
}
