{
  config,
  lib,
  whenAddressed,
  ...
}:
let
  # Each of these is reached on waking from that kind of sleep. (sleep.target is
  # reached on the way there.)
  wokenUp = [
    "suspend.target"
    "hibernate.target"
    "hybrid-sleep.target"
    "suspend-then-hibernate.target"
  ];

  triggers = hook: {
    pre-network = {
      wantedBy = [ "multi-user.target" ];
      # Both backends wait for network-pre.target, but neither pulls it in.
      wants = [ "network-pre.target" ];
      before = [ "network-pre.target" ];
      restartIfChanged = false;
      serviceConfig.RemainAfterExit = true;
    };
    link = whenAddressed hook.interface // {
      serviceConfig.RemainAfterExit = true;
    };
    resume = {
      wantedBy = wokenUp;
      after = wokenUp;
      # A deploy is not a wake-up, and shouldn't interrupt an upload.
      restartIfChanged = false;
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
