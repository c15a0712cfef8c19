{
  lib,
  hedge,
  fleet,
  model,
  ...
}:
with lib;
let
  inherit (hedge.text) lines sqlName sqlString;
  inherit (model) databases;

  # psql runs what a query ending in \gexec returns. There is no CREATE DATABASE IF NOT EXISTS.
  unlessListed =
    catalogue: column: name: statement:
    "SELECT ${sqlString statement} WHERE NOT EXISTS (SELECT FROM ${catalogue} WHERE ${column} = ${sqlString name}) \\gexec";

  roleLines = role: [
    (unlessListed "pg_roles" "rolname" role.name "CREATE ROLE ${sqlName role.name} LOGIN")
    "ALTER ROLE ${sqlName role.name} CONNECTION LIMIT ${toString role.connections};"
  ];

  databaseLines =
    database:
    let
      name = sqlName database.name;
      owner = sqlName database.role;
      readers = concatMapStringsSep ", " sqlName database.readers;
    in
    [
      (unlessListed "pg_database" "datname" database.name "CREATE DATABASE ${name} OWNER ${owner}")
      "REVOKE ALL ON DATABASE ${name} FROM PUBLIC;"
    ]
    ++ optionals (database.readers != [ ]) [
      "GRANT CONNECT ON DATABASE ${name} TO ${readers};"
      "\\connect ${name}"
      "GRANT SELECT ON ALL TABLES IN SCHEMA public TO ${readers};"
      "ALTER DEFAULT PRIVILEGES FOR ROLE ${owner} GRANT SELECT ON TABLES TO ${readers};"
    ];
in
{
  "pg_hba.conf" = lines (
    [ "local all postgres peer" ]
    ++ map (
      database:
      "host ${database.name} ${concatStringsSep "," ([ database.role ] ++ database.readers)} ${fleet.hosts.shell1.back}/32 scram-sha-256"
    ) (filter (database: database.active) databases.all)
  );

  "databases.sql" = lines (concatMap roleLines databases.roles ++ concatMap databaseLines databases.all);
}
