{
  config,
  options,
  lib,
  pkgs,
  ...
}:
let
  cfg = config.services.beacon;
  inherit (pkgs.stdenv.hostPlatform) isLinux isDarwin;
  inHome = options ? home;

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
in
{
  imports = [ ./options.nix ];

  config = lib.mkIf cfg.enable (
    if inHome then
      {
        home.packages = [ cfg.package ];
        systemd.user.services = lib.mkIf isLinux {
          beacon.Unit.Description = "Beacon";
          beacon.Install.WantedBy = [ "default.target" ];
          beacon.Service = {
            ExecStart = lib.concatMapStringsSep " " builtins.toJSON (command homeState);
            Restart = "always";
            Environment = lib.optional (cfg.proxy != null) ''"HTTPS_PROXY=${cfg.proxy}"'';
          };
        };
        launchd.agents.beacon = lib.mkIf isDarwin {
          enable = true;
          config = job homeState // { RunAtLoad = true; };
        };
      }
    else
      {
        environment.systemPackages = [ cfg.package ];
      }
      // lib.optionalAttrs (options ? systemd) { systemd.services.beacon = unit "/var/lib/beacon"; }
      // lib.optionalAttrs (options ? launchd) { launchd.daemons.beacon.serviceConfig = job "/var/db/beacon"; }
  );
}
