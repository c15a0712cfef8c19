{
  config,
  lib,
  pkgs,
  ...
}:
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
    resume.wantedBy = [ "woken.target" ];
  };

  service =
    name: hook:
    lib.nameValuePair "hook-${name}" (
      lib.mkMerge [
        (triggers hook).${hook.on}
        (lib.mkIf (hook.on == "link") {
          preStart = ''
            while ! ${pkgs.iproute2}/bin/ip link show dev ${hook.interface} | grep -q LOWER_UP; do
              sleep 2
            done
          '';
        })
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
