kind:
{ config, lib, ... }:
let
  cfg = config.services.beacon;

  command = state: [
    "${cfg.package}/bin/beacon"
    "--url"
    cfg.url
    "--label"
    cfg.label
    "--state"
    state
  ];
  environment = lib.optionalAttrs (cfg.proxy != null) { HTTPS_PROXY = cfg.proxy; };

  unit = state: {
    wantedBy = [ "multi-user.target" ];
    inherit environment;
    serviceConfig = {
      ExecStart = lib.escapeShellArgs (command state);
      Restart = "always";
      DynamicUser = true;
      StateDirectory = "beacon";
    };
  };
  job = state: {
    ProgramArguments = command state;
    EnvironmentVariables = environment;
    KeepAlive = true;
  };
  homeState = "${config.xdg.stateHome}/beacon";

  # Only the chosen part is a definition; under mkIf, the others' options would have to exist too.
  parts = {
    nixos = {
      environment.systemPackages = [ cfg.package ];
      systemd.services.beacon = unit "/var/lib/beacon";
    };
    darwin = {
      environment.systemPackages = [ cfg.package ];
      launchd.agents.beacon.serviceConfig = job "/var/db/beacon";
    };
    # Home Manager has both kinds of service everywhere, and uses the platform's.
    home = {
      home.packages = [ cfg.package ];
      systemd.user.services.beacon = {
        Install.WantedBy = [ "default.target" ];
        Service = {
          inherit ((unit homeState).serviceConfig) ExecStart Restart;
          Environment = lib.mapAttrsToList (name: value: "${name}=${value}") environment;
        };
      };
      launchd.agents.beacon = {
        enable = true;
        config = job homeState;
      };
    };
  };
in
{
  imports = [ ./options.nix ];

  config = lib.mkIf cfg.enable parts.${kind};
}
