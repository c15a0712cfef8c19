{ lib, station, ... }:
{
  config = lib.mkIf (station.solar or false) {
    # The board's firmware manages the clocks and the peripherals' power.
    powerManagement.enable = false;

    boot.resumeDevice = "/dev/disk/by-label/swap";
    services.logind.settings.Login = {
      IdleAction = "suspend-then-hibernate";
      IdleActionSec = "10min";
    };

    systemd.timers.hourly-wake = {
      wantedBy = [ "timers.target" ];
      timerConfig = {
        OnCalendar = "hourly";
        WakeSystem = true;
      };
    };
    systemd.services.hourly-wake.script = "echo awake";
  };
}
