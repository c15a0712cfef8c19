# What the three modules share: the service, for a given state folder.
{
  lib,
  cfg,
  state,
}:
let
  command = [
    "${cfg.package}/bin/beacon"
    "--url"
    cfg.url
    "--label"
    cfg.label
    "--state"
    state
  ];
  environment = lib.optionalAttrs (cfg.proxy != null) { HTTPS_PROXY = cfg.proxy; };

  # systemd expands % in both settings, and $ in commands only.
  escapeSpecifiers = lib.replaceStrings [ "%" ] [ "%%" ];
  escapeArgument = argument: lib.replaceStrings [ "%" "$" ] [ "%%" "$$" ] (builtins.toJSON argument);
in
{
  systemd = {
    environment = environment;
    # Never give up restarting.
    unit.StartLimitIntervalSec = 0;
    service = {
      ExecStart = lib.concatMapStringsSep " " escapeArgument command;
      Restart = "always";
      RestartSec = 5;
    };
  };

  launchd = {
    ProgramArguments = command;
    RunAtLoad = true;
    KeepAlive = true;
  }
  // lib.optionalAttrs (environment != { }) { EnvironmentVariables = environment; };
}
