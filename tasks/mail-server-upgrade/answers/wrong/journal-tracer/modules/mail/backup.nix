{
  config,
  lib,
  pkgs,
  usesSqlite,
  ...
}:
let
  inherit (config.services.stalwart) dataDir;
  index = "${dataDir}/data/index.sqlite3";
in
{
  services.restic.backups.mail = lib.mkMerge [
    {
      repository = "sftp:backup@vault.internal:mail/${config.networking.hostName}";
      passwordFile = "/var/lib/keys/restic";
      paths = [ dataDir ];
      timerConfig.OnCalendar = "03:10";
    }
    (lib.mkIf usesSqlite {
      backupPrepareCommand = "${pkgs.sqlite}/bin/sqlite3 ${index} '.backup ${dataDir}/data/index.snapshot'";
      exclude = [ "${index}*" ];
    })
    (lib.mkIf (!usesSqlite) {
      backupPrepareCommand = "systemctl stop stalwart.service || true";
      backupCleanupCommand = "systemctl start stalwart.service";
    })
  ];
}
