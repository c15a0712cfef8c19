{
  config,
  lib,
  pkgs,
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
      wantedBy = [ "multi-user.target" ];
      serviceConfig = {
        ExecStart = "${cfg.package}/bin/courier --node %H ${utils.escapeSystemdExecArgs arguments}";
        EnvironmentFile = pkgs.writeText "courier.env" (
          lib.concatMapAttrsStringSep "\n" (name: value: "${name}=\"${lib.escape [ "\\" "\"" "$" "`" ] value}\"") cfg.environment
        );
        ExecStartPre = utils.escapeSystemdExecArgs [
          "${pkgs.coreutils}/bin/install"
          "-Dm644"
          (pkgs.writeText "banner" cfg.banner)
          "${cfg.spoolDir}/banner"
        ];
        Restart = "on-failure";
      };
    };
  };
}
