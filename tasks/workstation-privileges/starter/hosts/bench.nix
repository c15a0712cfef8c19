{ pkgs, ... }:
{
  environment.systemPackages = [ pkgs.restic ];

  users.users.calibration = {
    isSystemUser = true;
    group = "workshop";
  };
  systemd.services.calibration = {
    startAt = "Mon 05:00";
    serviceConfig = {
      User = "calibration";
      ExecStart = "/opt/lab/calibrate";
    };
  };
}
