{
  db1 = {
    timeZone = "Asia/Kolkata";
    database = true;
    packages = [ "restic" ];
    environment.RESTIC_REPOSITORY = "rest:https://vault.internal/db1";
    jobs = {
      "db/orders" = {
        schedule = [
          "15 */6 * * *"
          "45 09-17/4 * * mon-fri"
        ];
        user = "postgres";
        command = ''pg_dump orders | restic backup --stdin --stdin-filename "orders-$(date +\%Y).sql"'';
        secrets.RESTIC_PASSWORD_FILE = ./secrets/db1/restic;
      };
      offsite = {
        schedule = "30 22 1,15 * 0";
        command = "restic -r rest:https://offsite.example.org/db1 copy --from-repo $RESTIC_REPOSITORY";
        environment = {
          CRON_TZ = "UTC";
          RESTIC_CACHE_DIR = ".cache/offsite";
        };
        secrets = {
          RESTIC_PASSWORD_FILE = ./secrets/offsite/restic;
          RESTIC_FROM_PASSWORD_FILE = ./secrets/db1/restic;
        };
      };
      verify = {
        schedule = "0 4 */2 * 6";
        command = ''restic unlock; restic check --with-cache --read-data-subset=5\%'';
        secrets.RESTIC_PASSWORD_FILE = ./secrets/db1/restic;
      };
    };
  };

  files1 = {
    platform = "aarch64-linux";
    timeZone = "Africa/Nairobi";
    packages = [
      "restic"
      "rsync"
    ];
    environment.RESTIC_REPOSITORY = "rest:https://vault.internal/files1";
    jobs = {
      etc-mirror = {
        schedule = "@daily";
        user = "root";
        lock = "mirror";
        command = "rsync -a /etc/nixos .ssh/known_hosts mirror.internal:files1/$LOGNAME/";
      };
      prune = {
        schedule = "@weekly";
        command = "restic forget --keep-daily 14 --prune";
        secrets.RESTIC_PASSWORD_FILE = ./secrets/files1/restic;
      };
      shares = {
        schedule = "20 1 * * 1-6";
        user = "root";
        command = ''while read -r share; do restic backup "/srv/$share" </dev/null; done%accounts%front desk'';
        secrets.RESTIC_PASSWORD_FILE = ./secrets/files1/restic;
      };
    };
  };
}
