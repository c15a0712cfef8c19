{
  config,
  lib,
  pkgs,
  ...
}:
let
  cfg = config.services.beacon;
  inherit (pkgs.stdenv.hostPlatform) isLinux isDarwin;
  inHome = config ? home;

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
  homeState = "${config.home.homeDirectory}/.local/state/beacon";
in
{
  imports = [ ./options.nix ];

  config = lib.mkIf cfg.enable (
    lib.mkMerge [
      (lib.mkIf (!inHome) { environment.systemPackages = [ cfg.package ]; })
      (lib.mkIf (!inHome && isLinux) { systemd.services.beacon = unit "/var/lib/beacon"; })
      (lib.mkIf (!inHome && isDarwin) { launchd.agents.beacon.serviceConfig = job "/var/db/beacon"; })
      (lib.mkIf inHome { home.packages = [ cfg.package ]; })
      (lib.mkIf (inHome && isLinux) { systemd.user.services.beacon = unit homeState; })
      (lib.mkIf (inHome && isDarwin) { launchd.agents.beacon.config = job homeState; })
    ]
  );
}
