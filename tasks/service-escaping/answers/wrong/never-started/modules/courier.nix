{
  config,
  lib,
  utils,
  ...
}:
let
  cfg = config.services.courier;
  arguments = [
    "--spool"
    cfg.spoolDir
    "--subject"
    cfg.subject
  ]
  ++ cfg.extraArgs;
in
{
  imports = [ ./options.nix ];

  config = lib.mkIf cfg.enable {
    systemd.services.courier = {
      # NixOS quotes these, but systemd still expands specifiers in them. It leaves `$` alone here.
      environment = lib.mapAttrs (_: lib.replaceStrings [ "%" ] [ "%%" ]) cfg.environment;
      preStart = ''
        mkdir -p ${lib.escapeShellArg cfg.spoolDir}
        printf %s ${lib.escapeShellArg cfg.banner} > ${lib.escapeShellArg cfg.spoolDir}/banner
      '';
      serviceConfig = {
        ExecStart = "${cfg.package}/bin/courier --node %H ${utils.escapeSystemdExecArgs arguments}";
        Restart = "on-failure";
      };
    };
  };
}
