# Members' scheduled jobs. They are in the inventory so that we can spread them out, and nobody has a crontab of their own.
{
  lib,
  pkgs,
  files,
  scripts,
  ...
}:
let
  # Nobody reads a log that has grown this long.
  ours = "50 0 * * 0 root ${pkgs.findutils}/bin/find /home -maxdepth 3 -path '*/.job-logs/*' -type f -size +1M -delete";

  preamble = pkgs.writeText "crontab-preamble" (
    lib.concatLines [
      ''MAILTO=""''
      ours
    ]
  );
in
{
  # Not services.cron, which would hand out a setuid `crontab`.
  environment.etc.crontab = {
    source = pkgs.concatText "crontab" [
      preamble
      files."crontab"
    ];
    mode = "0600";
  };

  systemd.services.cron = {
    description = "Members' scheduled jobs";
    wantedBy = [ "multi-user.target" ];
    serviceConfig = {
      Type = "forking";
      ExecStart = "${pkgs.cron}/bin/cron";
      # A job that is running may finish.
      KillMode = "process";
    };
  };

  systemd.tmpfiles.rules = [ "d /var/cron 0710 root root" ];

  environment.systemPackages = [ (scripts.python "run-job" ./run-job.py { settings.JOBS = files."jobs.json"; }) ];
}
