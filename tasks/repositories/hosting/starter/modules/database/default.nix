{
  config,
  lib,
  pkgs,
  files,
  scripts,
  ...
}:
let
  postgresql = config.services.postgresql.package;
  dumps = "/var/lib/dumps";

  asPostgres = {
    Type = "oneshot";
    User = "postgres";
  };
in
{
  services.postgresql = {
    enable = true;
    package = pkgs.postgresql_18;
    enableTCPIP = true;
    settings = {
      hba_file = lib.mkForce "${files."pg_hba.conf"}";
      log_min_duration_statement = "5s";
      idle_in_transaction_session_timeout = "10min";
    };
  };

  hedgerow.admit.postgresql = {
    inherit (config.services.postgresql.settings) port;
    from = [ "shell" ];
  };

  # Nothing is ever dropped from here. On-call sets a new role's password; see the runbook.
  systemd.services.member-databases = {
    description = "Create the members' roles and databases";
    wantedBy = [ "multi-user.target" ];
    requires = [ "postgresql.target" ];
    after = [ "postgresql.target" ];
    serviceConfig = asPostgres // {
      RemainAfterExit = true;
      ExecStart = "${postgresql}/bin/psql --quiet --set ON_ERROR_STOP=1 --file ${files."databases.sql"}";
    };
  };

  # An hour before the vault comes for them.
  systemd.services.database-dumps = {
    description = "Dump every database";
    startAt = "01:00";
    after = [ "postgresql.target" ];
    serviceConfig = asPostgres // {
      StateDirectory = baseNameOf dumps;
      StateDirectoryMode = "0700";
      WorkingDirectory = dumps;
      ExecStart = lib.getExe (scripts.shell "database-dumps" ./dump.sh { path = [ postgresql ]; });
    };
  };

  hedgerow.backedUp = [ dumps ];
}
