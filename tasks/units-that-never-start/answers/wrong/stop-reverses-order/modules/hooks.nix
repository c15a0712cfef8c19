{ config, lib, ... }:
let
  units = map (other: "hook-${other}.service");

  triggers = hook: {
    pre-network = {
      wantedBy = [ "multi-user.target" ];
      wants = [ "network-pre.target" ];
      before = [ "network-pre.target" ];
      restartIfChanged = false;
      serviceConfig.RemainAfterExit = true;
    };
    link = import ../lib/on-link.nix config hook.interface;
    resume = {
      wantedBy = [ "sleep.target" ];
      before = [ "sleep.target" ];
      preStop = hook.script;
      unitConfig.StopWhenUnneeded = true;
      serviceConfig.RemainAfterExit = true;
      serviceConfig.TimeoutStopSec = "infinity";
    };
  };

  service =
    name: hook:
    lib.nameValuePair "hook-${name}" (
      lib.mkMerge [
        (triggers hook).${hook.on}
        {
          description = "Hook ${name}";
          inherit (hook) path;
          script = lib.mkIf (hook.on != "resume") hook.script;
          after = units hook.after;
          serviceConfig = {
            Type = "oneshot";
            User = hook.user;
          };
        }
      ]
    );
in
{
  imports = [
    ./cables.nix
    ./hook-options.nix
  ];

  systemd.services = lib.mapAttrs' service config.survey.hooks;
}
