# Later generations of db1. Each is a module, and perhaps a change to the inventory.
set:
let
  # Something that could be done live, beside what can't.
  alongside = change: {
    module.imports = [
      change
      { services.postgresql.settings.work_mem = set "9MB"; }
    ];
  };
in
{
  base.module = { };

  tuned = {
    inventory.hosts.app2.address = "10.40.0.23";
    module = {
      machine.memoryGiB = set 48;
      services.postgresql = {
        ensureDatabases = [ "archive" ];
        settings = {
          log_min_duration_statement = set 200;
          work_mem = set "12MB";
          # It took a restart until PostgreSQL 18.
          autovacuum_max_workers = set 5;
        };
      };
      database.roles = {
        tix.settings.statement_timeout = set "25s";
        auditor = {
          secret = "finance-password";
          from = [ "office" ];
          connections = 2;
        };
      };
      services.redis.servers.sessions = {
        save = set [ [ 120 1 ] [ 30 1000 ] ];
        settings = {
          maxmemory-samples = set 7;
          lazyfree-lazy-expire = set true;
        };
      };
    };
  };

  owner.module.services.postgresql.ensureUsers = [
    {
      name = "tix";
      ensureDBOwnership = true;
    }
  ];

  more-clients.module.services.redis.servers.sessions.maxclients = set 3000;

  worker-slots = alongside { services.postgresql.settings.autovacuum_worker_slots = set 20; };
  no-scan = alongside { services.redis.servers.sessions.settings.rename-command = [ ''SCAN ""'' ]; };
  variable = alongside { systemd.services.postgresql.environment.PG_OOM_ADJUST_VALUE = set "5"; };
  patched-redis = alongside (
    { pkgs, ... }:
    {
      services.redis.package = set (pkgs.redis.overrideAttrs { securityFix = 1; });
    }
  );
}
