{ config, ... }:
{
  systemd.targets.woken.unitConfig.StopWhenUnneeded = true;
  systemd.services.announce-waking = {
    wantedBy = [ "sleep.target" ];
    before = [ "sleep.target" ];
    unitConfig.StopWhenUnneeded = true;
    serviceConfig = {
      Type = "oneshot";
      RemainAfterExit = true;
      ExecStop = "${config.systemd.package}/bin/systemctl --no-block start woken.target";
    };
  };
}
