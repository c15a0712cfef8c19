# The newest snapshots, encrypted, at another company.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  store = config.fleet.partners.offsite;
  stamp = "/var/lib/offsite/succeeded";
in
{
  secrets.offsite-password = { };
  secrets.offsite-key = { };

  programs.ssh.extraConfig = ''
    Host ${store}
      User tickets
      IdentityFile ${config.secrets.offsite-key.path}
      StrictHostKeyChecking accept-new
      ServerAliveInterval 30
  '';

  services.restic.backups.offsite = {
    repository = "sftp:${store}:restic";
    passwordFile = config.secrets.offsite-password.path;
    # restic would store the link, and not what it leads to.
    dynamicFilesFrom = ''
      #!${pkgs.runtimeShell}
      ${pkgs.coreutils}/bin/realpath /srv/backup/*/latest
    '';
    extraBackupArgs = [
      "--group-by=host"
      "--limit-upload=20000"
    ];
    pruneOpts = [
      "--group-by=host"
      "--keep-daily=14"
      "--keep-weekly=8"
      "--keep-monthly=14"
    ];
    checkOpts = [ "--read-data-subset=2%%" ];
    timerConfig = {
      OnCalendar = "02:15";
      RandomizedDelaySec = "20min";
    };
  };

  systemd.services.restic-backups-offsite = {
    unitConfig.RequiresMountsFor = "/srv/backup";
    serviceConfig = {
      StateDirectory = baseNameOf (dirOf stamp);
      ExecStartPost = "${lib.getExe' pkgs.coreutils "touch"} ${stamp}";
    };
  };

  checks.offsite = {
    description = "The offsite copy is less than two days old";
    script = ''
      [ -n "$(find ${stamp} -mtime -2)" ] || fail "it isn't"
    '';
  };
}
