# The nightly copy of the shares, at the university's computing centre.
{
  config,
  lib,
  site,
  ...
}:
let
  kept = lib.filterAttrs (_: share: share.backup) config.campus.shares;
in
{
  services.restic.backups.offsite = {
    repository = "rest:https://vault.example.net:8000/limno";
    passwordFile = "/var/lib/secrets/restic";
    paths = map (name: "/srv/shares/${name}") (lib.attrNames kept);
    exclude = [
      "*.tmp"
      "Thumbs.db"
      ".snakemake"
    ];
    extraBackupArgs = [
      "--one-file-system"
      # The cable's upstream, less what the visitors need.
      "--limit-upload=4000"
    ];
    pruneOpts = [
      "--keep-daily 14"
      "--keep-monthly 12"
      # Funders ask for raw data for ten years.
      "--keep-yearly 10"
    ];
    timerConfig.OnCalendar = "01:30";
  };

  systemd.services.restic-backups-offsite = {
    unitConfig.RequiresMountsFor = "/srv/shares";
    onSuccess = [ "backup-report.service" ];
  };

  systemd.services.backup-report = {
    description = "Word to the status page that the copy is made";
    serviceConfig = {
      Type = "oneshot";
      DynamicUser = true;
    };
    script = ''
      echo "backup=$(date -I)" >/dev/udp/${site.address.www}/5140
    '';
  };
}
