{ config, lib, ... }:
let
  triggers = hook: {
    pre-network = {
      wantedBy = [ "network-setup.service" ];
      before = [ "network-setup.service" ];
      serviceConfig.RemainAfterExit = true;
    };
    link = {
      wantedBy = [ "network-setup.service" ];
      after = [ "network-setup.service" ];
      partOf = [ "network-setup.service" ];
      serviceConfig.RemainAfterExit = true;
    };
    resume = {
      wantedBy = [ "post-resume.target" ];
      after = [ "post-resume.target" ];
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
  imports = [ ./hook-options.nix ];

  systemd.services = lib.mapAttrs' service config.survey.hooks;
}
