{
  config,
  lib,
  pkgs,
  ...
}:
let
  cfg = config.services.postgresql;

  written =
    value:
    if lib.isBool value then
      lib.boolToYesNo value
    else if lib.isString value then
      "'${lib.replaceStrings [ "'" ] [ "''" ] value}'"
    else
      toString value;

  files = {
    "postgresql.conf" = lib.concatLines (
      lib.mapAttrsToList (name: value: "${lib.toLower name} = ${written value}") (
        lib.filterAttrs (_: value: value != null) cfg.settings
      )
    );
    "pg_hba.conf" = cfg.authentication;
    "pg_ident.conf" = cfg.identMap;
    "initdb.sh" = "initdb -U ${cfg.superUser} ${lib.escapeShellArgs cfg.initdbArgs}";
  };
in
{
  environment.etc = lib.mapAttrs' (name: text: lib.nameValuePair "postgresql/${name}" { inherit text; }) files;

  # The server reads these two paths only when it starts.
  services.postgresql.settings = {
    hba_file = lib.mkForce "/etc/postgresql/pg_hba.conf";
    ident_file = lib.mkForce "/etc/postgresql/pg_ident.conf";
  };

  systemd.services.postgresql.preStart = lib.mkForce ''
    if [ ! -e "$PGDATA/PG_VERSION" ]; then
      rm -f "$PGDATA"/*.conf
      source /etc/postgresql/initdb.sh
      touch "$PGDATA/.first_startup"
    fi
    ln -sfn /etc/postgresql/postgresql.conf "$PGDATA/postgresql.conf"
  '';

  # postgresql.target requires this, and would take the server down with it.
  systemd.services.postgresql-setup = {
    reloadIfChanged = true;
    reload = config.systemd.services.postgresql-setup.script;
  };

  systemd.services.postgresql-settings = {
    description = "Have PostgreSQL read its settings";
    wantedBy = [ "multi-user.target" ];
    after = [ "postgresql.target" ];
    restartTriggers = lib.attrValues files;
    path = [ cfg.finalPackage ];
    script = ''
      loaded() { psql -XAt -c 'SELECT pg_conf_load_time()'; }
      before=$(loaded)
      psql -XAt -c 'SELECT pg_reload_conf()' >/dev/null
      while [ "$(loaded)" = "$before" ]; do sleep 0.1; done
      psql -XAt -v ON_ERROR_STOP=1 -f ${./evict.sql}
    '';
    serviceConfig = {
      Type = "oneshot";
      RemainAfterExit = true;
      User = "postgres";
    };
  };

  # An inhibitor for each setting would miss one that only one of the generations has.
  system.preSwitchChecks.postgresql = ''
    running=/run/current-system/etc/postgresql/postgresql.conf
    if [[ $2 != boot && -e $running ]] && ${config.systemd.package}/bin/systemctl is-active --quiet postgresql.service; then
      PATH=${
        lib.makeBinPath [
          cfg.finalPackage
          pkgs.coreutils
          pkgs.util-linux
        ]
      }
      changed=$(sort "$running" "$1/etc/postgresql/postgresql.conf" | uniq -u | cut -d' ' -f1)
      stuck=$(runuser -u postgres -- psql -XAt -v ON_ERROR_STOP=1 -v changed="$changed" \
        <<<"SELECT name FROM pg_settings WHERE context = 'postmaster' AND lower(name) = ANY (string_to_array(:'changed', chr(10)))")
      if [ -n "$stuck" ]; then
        echo "PostgreSQL would have to restart for: $stuck"
        exit 1
      fi
    fi
  '';
}
