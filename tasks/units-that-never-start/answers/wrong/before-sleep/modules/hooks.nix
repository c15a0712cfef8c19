{ config, lib, ... }:
let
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
      after = [ "sleep.target" ];
    };
  };

  service =
    name: hook:
    lib.nameValuePair "hook-${name}" (
      lib.mkMerge [
        (triggers hook).${hook.on}
        {
          description = "Hook ${name}";
          inherit (hook) path script;
          after = map (other: "hook-${other}.service") hook.after;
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
