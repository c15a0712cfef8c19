{ config, lib, pkgs, ... }:
with import ./declare.nix lib;
let
  inherit (lib) types mkIf;
  cfg = config.launchd;
  calendar = record (each [ "Minute" "Hour" "Day" "Weekday" "Month" ] (maybe types.int));
  keys = each [ "RunAtLoad" "Disabled" "LowPriorityIO" "AbandonProcessGroup" "SessionCreate" "LaunchOnlyOnce" ] (maybe types.bool)
    // each [ "UserName" "GroupName" "WorkingDirectory" ] (maybe types.str)
    // each [ "Program" "StandardInPath" "StandardOutPath" "StandardErrorPath" ] (maybe types.path)
    // each [ "StartInterval" "ThrottleInterval" "ExitTimeOut" "Nice" "Umask" ] (maybe types.int)
    // each [ "ProgramArguments" "WatchPaths" "QueueDirectories" ] (maybe (types.listOf types.str))
    // each [ "Sockets" "MachServices" "SoftResourceLimits" "HardResourceLimits" ] (maybe (types.attrsOf types.anything))
    // {
      Label = required types.str;
      EnvironmentVariables = maybe (types.attrsOf types.str);
      KeepAlive = maybe (types.either types.bool (types.attrsOf types.anything));
      ProcessType = maybe (types.enum [ "Background" "Standard" "Adaptive" "Interactive" ]);
      StartCalendarInterval = maybe (types.either calendar (types.listOf calendar));
    };

  job = { name, config, ... }: {
    options = {
      command = option (types.either types.str types.path) "";
      script = lines;
      path = list (types.either types.path types.str) // {
        apply = lib.concatMapStringsSep ":" (p: if lib.isDerivation p then "${p}/bin" else p);
      };
      environment = set (types.either types.str (types.listOf types.str)) // { apply = builtins.mapAttrs (_: v: lib.join ":" (lib.toList v)); };
      serviceConfig = option (record keys) { };
    };
    config =
      let variables = config.environment // lib.optionalAttrs (config.path != "") { PATH = config.path; }; in {
        command = mkIf (config.script != "") (pkgs.writeShellScript "${name}-start" config.script);
        serviceConfig = {
          Label = lib.mkDefault "${cfg.labelPrefix}.${name}";
          ProgramArguments = mkIf (config.command != "") [ "/bin/sh" "-c" "/bin/wait4path /nix/store && exec ${config.command}" ];
          EnvironmentVariables = mkIf (variables != { }) variables;
        };
      };
  };
  jobs = set (types.submodule job);
  plists = lib.mapAttrs' (_: j:
    lib.nameValuePair "${j.serviceConfig.Label}.plist" { text = lib.generators.toPlist { escape = true; } j.serviceConfig; });
in
{
  options.launchd = { labelPrefix = option types.str "org.nixos"; daemons = jobs; agents = jobs; user.agents = jobs; };
  config = {
    environment = { launchDaemons = plists cfg.daemons; launchAgents = plists cfg.agents; userLaunchAgents = plists cfg.user.agents; };
    system.requiresPrimaryUser = map (name: "launchd.user.agents.${name}") (builtins.attrNames cfg.user.agents);
  };
}
