{
  config,
  lib,
  pkgs,
  inventory,
  host,
  usesSqlite,
  ...
}:
let
  inherit (config.services.stalwart) dataDir;
  primary = inventory.${host.mail.standbyFor};
in
{
  assertions = [
    {
      assertion = host.stateVersion == primary.stateVersion && host.mail.domain == primary.mail.domain;
      message = "A standby must be installed with its primary's release, and have its domain.";
    }
    {
      assertion = host.mail.firstPin < 15 -> primary.mail.firstPin < 15;
      message = "A standby from before pin 15 has the old layout on its volume, and can't follow a primary from pin 15 on.";
    }
  ];

  systemd.services.stalwart.wantedBy = lib.mkForce [ ];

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
    };
    unitConfig.RequiresMountsFor = dataDir;
    serviceConfig.Type = "oneshot";
    script = ''
      # After a takeover, the mail here is newer than any backup.
      if systemctl is-active --quiet stalwart.service; then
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
