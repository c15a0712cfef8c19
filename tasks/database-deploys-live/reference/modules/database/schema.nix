# The product's migrations, each applied once, and then our own views for finance.
{
  config,
  lib,
  pkgs,
  ...
}:
with lib;
let
  dir = ../../apps/migrations;
  migrations = filter (hasSuffix ".sql") (attrNames (builtins.readDir dir));

  # All of them run in one transaction, which may be tried again. A COMMIT would end it halfway.
  unwrapped =
    name:
    pipe (fileContents (dir + "/${name}")) [
      (splitString "\n")
      (filter (line: match "(BEGIN|START TRANSACTION|COMMIT) *;" (toUpper (trim line)) == null))
      concatLines
      (pkgs.writeText name)
    ];

  # No e-mail addresses in these: the spreadsheets get passed around.
  views = {
    daily_sales = ''
      SELECT sales.paid::date AS day, events.venue, count(*) AS orders, sum(seats) AS seats, sum(amount) AS cents
      FROM sales JOIN orders ON orders.id = sales.order_id JOIN events ON events.id = orders.event
      GROUP BY 1, 2
    '';
    attendance = ''
      SELECT events.venue, events.title, sum(seats) AS sold,
             coalesce(sum(seats) FILTER (WHERE admissions.order_id IS NOT NULL), 0) AS admitted
      FROM sales JOIN orders ON orders.id = sales.order_id JOIN events ON events.id = orders.event
      LEFT JOIN admissions ON admissions.order_id = orders.id
      GROUP BY events.id
    '';
  };

  script = pkgs.writeText "schema.sql" ''
    SET client_min_messages = warning;
    -- The shop's statements queue behind one that waits for a lock, so give way and try again.
    SET lock_timeout = '300ms';
    GRANT CREATE ON SCHEMA public TO tix;
    -- A view would stand in the way of a migration that alters its tables.
    DROP SCHEMA IF EXISTS reporting CASCADE;

    SET ROLE tix;
    SET statement_timeout = 0;
    CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY, applied timestamptz NOT NULL DEFAULT now());
    ${concatMapStrings (name: ''
      SELECT NOT EXISTS (SELECT FROM migrations WHERE name = '${name}') AS due \gset
      \if :due
        \echo applying ${name}
        \include ${unwrapped name}
        INSERT INTO migrations VALUES ('${name}');
      \endif
    '') migrations}
    RESET ROLE;

    CREATE SCHEMA reporting;
    ${concatStrings (mapAttrsToList (name: query: "CREATE VIEW reporting.${name} AS ${query};\n") views)}
    GRANT USAGE ON SCHEMA reporting TO finance;
    GRANT SELECT ON ALL TABLES IN SCHEMA reporting TO finance;
  '';
in
{
  systemd.services.postgresql-schema = {
    description = "Migrate the tix database";
    wantedBy = [ "multi-user.target" ];
    wants = [ "postgresql-roles.service" ];
    after = [ "postgresql-roles.service" ];
    path = [ config.services.postgresql.package ];
    script = ''
      until said=$(psql -Xq -d tix -v ON_ERROR_STOP=1 --single-transaction -f ${script} 2>&1); do
        echo "$said"
        [[ $said == *"lock timeout"* ]]
        sleep 1
      done
    '';
    serviceConfig = {
      Type = "oneshot";
      RemainAfterExit = true;
      User = "postgres";
    };
  };
}
