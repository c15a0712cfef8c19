{ config, lib, ... }:
let
  cfg = config.services.courier;
in
{
  imports = [ ./options.nix ];

  config = lib.mkIf cfg.enable {
    systemd.services.courier = {
      wantedBy = [ "multi-user.target" ];
      scriptArgs = "%H";
      script = ''
        mkdir -p ${lib.escapeShellArg cfg.spoolDir}
        printf '%s' ${lib.escapeShellArg cfg.banner} > ${lib.escapeShellArg "${cfg.spoolDir}/banner"}
        exec env ${lib.escapeShellArgs (lib.mapAttrsToList (name: value: "${name}=${value}") cfg.environment)} \
          ${cfg.package}/bin/courier --node "$1" --spool ${lib.escapeShellArg cfg.spoolDir} \
          --subject ${lib.escapeShellArg cfg.subject} ${lib.escapeShellArgs cfg.extraArgs}
      '';
      serviceConfig = {
        Restart = "on-failure";
      };
    };
  };
}
