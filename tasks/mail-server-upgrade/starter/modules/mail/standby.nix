{
  lib,
  pkgs,
  inventory,
  host,
  usesSqlite,
  ...
}:
let
  dataDir = "/var/lib/stalwart-mail";
  primary = inventory.${host.mail.standbyFor};
in
{
  assertions = [
    {
      assertion = host.stateVersion == primary.stateVersion && host.mail.domain == primary.mail.domain;
      message = "A standby must be installed with its primary's release, and have its domain.";
    }
  ];

  systemd.services.stalwart-mail.wantedBy = lib.mkForce [ ];

  systemd.services.mail-restore = {
    description = "Restore the primary's latest backup";
    startAt = "05:10";
    path = [
      pkgs.openssh
      pkgs.restic
    ];
    environment = {
      RESTIC_REPOSITORY = "sftp:backup@vault.internal:mail/${host.mail.standbyFor}";
      RESTIC_PASSWORD_FILE = "/var/lib/keys/restic";
      RESTIC_CACHE_DIR = "/var/cache/mail-restore";
    };
    unitConfig.RequiresMountsFor = dataDir;
    serviceConfig.Type = "oneshot";
    script = ''
      # After a takeover, the mail here is newer than any backup.
      if systemctl is-active --quiet stalwart-mail.service; then
        exit 0
      fi
      restic restore latest --target / --include ${dataDir} --delete
    ''
    + lib.optionalString usesSqlite ''
      cp ${dataDir}/data/index.snapshot ${dataDir}/data/index.sqlite3
      chown 925:925 ${dataDir}/data/index.sqlite3
    '';
  };
}
