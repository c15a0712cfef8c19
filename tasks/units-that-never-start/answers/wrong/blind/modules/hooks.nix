{ config, lib, ... }:
let
  # Each is reached on waking. sleep.target is reached on the way to sleep.
  woken = [
    "suspend.target"
    "hibernate.target"
    "hybrid-sleep.target"
    "suspend-then-hibernate.target"
  ];

  triggers = {
    pre-network = {
      wantedBy = [ "multi-user.target" ];
      # The target is passive: without the firewall, nothing else pulls it in.
      wants = [ "network-pre.target" ];
      before = [ "network-pre.target" ];
      restartIfChanged = false;
      serviceConfig.RemainAfterExit = true;
    };
    # Started by links.nix.
    link.serviceConfig.RemainAfterExit = true;
    resume = {
      wantedBy = woken;
      after = woken;
      restartIfChanged = false;
    };
  };

  service =
    name: hook:
    lib.nameValuePair "hook-${name}" (
      lib.mkMerge [
        triggers.${hook.on}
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

  survey.linkServices = lib.mapAttrs' (name: hook: lib.nameValuePair "hook-${name}" hook.interface) (
    lib.filterAttrs (_: hook: hook.on == "link") config.survey.hooks
  );
}
