# A scripted station sets its addresses whether or not the cable is in.
{ config, lib, ... }:
let
  linkHooks = lib.filterAttrs (_: hook: hook.on == "link") config.survey.hooks;

  units = name: hook: {
    "cable-${hook.interface}" = {
      restartIfChanged = false;
      serviceConfig.Type = "oneshot";
      script = "until grep -qs 1 /sys/class/net/${hook.interface}/carrier; do sleep 5; done";
    };
    "hook-${name}" = {
      requires = [ "cable-${hook.interface}.service" ];
      after = [ "cable-${hook.interface}.service" ];
    };
  };
in
{
  systemd.services = lib.mkIf (!config.networking.useNetworkd) (lib.concatMapAttrs units linkHooks);
}
