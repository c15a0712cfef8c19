{ config, lib, ... }:
let
  cfg = config.services.courier;
in
{
  imports = [ ./options.nix ];

  config = lib.mkIf cfg.enable {
    systemd.services.courier = {
      wantedBy = [ "multi-user.target" ];
      environment = cfg.environment;
      preStart = ''
        mkdir -p ${cfg.spoolDir}
        echo "${cfg.banner}" > ${cfg.spoolDir}/banner
      '';
      serviceConfig = {
        ExecStart = "${cfg.package}/bin/courier --node %H --spool ${cfg.spoolDir} --subject ${cfg.subject} ${toString cfg.extraArgs}";
        Restart = "on-failure";
      };
    };
  };
}
