# Backups are pulled, so that a host that is broken into can't reach them.
#
# First each host's files are copied to /var/lib/vault/hosts/HOST, which is what a lost host is restored from.
# Then each member's part of that goes into restic, for as long as its plan says.
{
  config,
  lib,
  pkgs,
  fleet,
  files,
  scripts,
  ...
}:
let
  folder = "/var/lib/vault";
  inherit (config.hedgerow) secrets;

  # The others hold nothing that they can't get again.
  sources = map (host: host.name) (fleet.withRole "shell" ++ fleet.withRole "database");

  pull = scripts.shell "vault-pull" ./pull.sh {
    path = [ pkgs.rsync ];
    settings = {
      COPIES = "${folder}/hosts";
      HOSTS = toString sources;
      PASSWORD_FILE = secrets.backup.path;
    };
  };

  snapshots = scripts.python "vault-snapshots" ./snapshots.py {
    path = [ pkgs.restic ];
    settings = {
      COPIES = "${folder}/hosts";
      PLAN = files."backup-plan.json";
      RESTIC_REPOSITORY = "${folder}/restic";
      RESTIC_CACHE_DIR = "${folder}/cache";
      RESTIC_PASSWORD_FILE = secrets.restic.path;
    };
  };

  restore = scripts.shell "vault-restore" ./restore.sh {
    path = [ pkgs.gnutar ];
    settings.COPIES = "${folder}/hosts";
  };
in
{
  hedgerow.secrets = {
    backup = { };
    restic = { };
  };

  environment.systemPackages = [
    pkgs.restic
    restore
  ];

  systemd.services.vault-backup = {
    description = "The night's backups";
    startAt = "02:00";
    unitConfig.RequiresMountsFor = folder;
    serviceConfig = {
      Type = "oneshot";
      UMask = "0077";
      # One host that is down shouldn't cost the other's members their snapshots.
      ExecStart = [
        "-${lib.getExe pull}"
        (lib.getExe snapshots)
      ];
    };
  };
}
