{
  config,
  lib,
  pkgs,
  utils,
  ...
}:
let
  cfg = config.services.courier;

  # NixOS quotes a unit's environment, but leaves systemd's % specifiers live.
  escapeSpecifiers = lib.replaceStrings [ "%" ] [ "%%" ];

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
      wantedBy = [ "multi-user.target" ];
      # NixOS gives every unit a PATH, which would conflict with one set here.
      environment = lib.mapAttrs (
        name: value: (if name == "PATH" then lib.mkForce else lib.id) (escapeSpecifiers value)
      ) cfg.environment;
      preStart = ''
        ${pkgs.coreutils}/bin/mkdir -p -- ${lib.escapeShellArg cfg.spoolDir}
        [ -z ${lib.escapeShellArg cfg.banner} ] || printf '%s' ${lib.escapeShellArg cfg.banner} > ${lib.escapeShellArg "${cfg.spoolDir}/banner"}
      '';
      serviceConfig = {
        # %H is the one specifier that systemd should expand.
        ExecStart = "${cfg.package}/bin/courier --node %H ${utils.escapeSystemdExecArgs arguments}";
        Restart = "on-failure";
      };
    };
  };
}
