# Roles, their passwords, and where they may connect from. `ensureUsers` can't take a password from a file.
{ config, lib, ... }:
let
  inherit (lib) mkOption types;
  inherit (config) fleet;
  cfg = config.database.roles // twins;

  twins = lib.mapAttrs' (
    name: each:
    lib.nameValuePair "${name}_previous" (
      each
      // {
        secret = "${each.secret}.previous";
        settings = each.settings // {
          role = name;
        };
      }
    )
  ) (lib.filterAttrs (_: each: each.overlap) config.database.roles);

  role.options = {
    secret = mkOption {
      type = types.str;
      description = "The name of the secret that is its password.";
    };
    overlap = mkOption {
      type = types.bool;
      default = false;
      description = "A role has one password, so a twin, NAME_previous, takes SECRET.previous for as long as that is there.";
    };
    from = mkOption {
      type = types.listOf types.str;
      description = "Roles of hosts, or networks.";
    };
    connections = mkOption {
      type = types.ints.positive;
      description = "How many it may have at once.";
    };
    settings = mkOption {
      type = types.attrsOf types.str;
      default = { };
      description = "Its sessions' defaults.";
    };
  };

  addresses =
    name:
    if fleet.networks ? ${name} then
      [ fleet.networks.${name} ]
    else
      map (host: "${host.address}/32") (fleet.withRole name);

  statements = name: each: ''
    SELECT 'CREATE ROLE ${name}' WHERE NOT EXISTS (SELECT FROM pg_roles WHERE rolname = '${name}') \gexec
    \set password `cat "$CREDENTIALS_DIRECTORY/${each.secret}"`
    SELECT format('ALTER ROLE ${name} PASSWORD %L', nullif(trim(:'password'), ''')) \gexec
    ALTER ROLE ${name} LOGIN CONNECTION LIMIT ${toString each.connections};
    ${lib.optionalString (twins ? ${name}) "GRANT ${each.settings.role} TO ${name};"}
    ALTER ROLE ${name} RESET ALL;
    ${lib.concatLines (lib.mapAttrsToList (key: value: "ALTER ROLE ${name} SET ${key} = '${value}';") each.settings)}
    GRANT CONNECT ON DATABASE tix TO ${name};
  '';
in
{
  options.database.roles = mkOption {
    type = types.attrsOf (types.submodule role);
    default = { };
    description = "One that is taken out of here can no longer connect, but stays in the cluster.";
  };

  config = {
    secrets = lib.mapAttrs' (
      name: each:
      lib.nameValuePair each.secret {
        optional = twins ? ${name};
        onChange = "systemctl restart postgresql-roles.service";
      }
    ) cfg;

    services.postgresql.authentication = lib.concatLines (
      lib.concatLists (
        lib.mapAttrsToList (
          name: each: map (address: "hostssl tix ${name} ${address} scram-sha-256") (lib.concatMap addresses each.from)
        ) cfg
      )
    );

    systemd.services.postgresql-roles = {
      description = "Set PostgreSQL's roles and passwords";
      wantedBy = [ "multi-user.target" ];
      requires = [ "postgresql.target" ];
      after = [ "postgresql.target" ];
      startLimitIntervalSec = 0;
      path = [ config.services.postgresql.package ];
      script = ''
        psql -Xq -v ON_ERROR_STOP=1 --single-transaction -f - <<'SQL'
        SET log_min_duration_statement = -1;
        SET log_min_error_statement = panic;
        REVOKE ALL ON DATABASE tix FROM PUBLIC;
        ${lib.concatStrings (lib.mapAttrsToList statements cfg)}
        SQL
      '';
      serviceConfig = {
        Type = "oneshot";
        RemainAfterExit = true;
        User = "postgres";
        LoadCredential = lib.mapAttrsToList (_: each: "${each.secret}:${config.secrets.${each.secret}.path}") cfg;
        # A blank, for when the file isn't there.
        SetCredential = lib.mapAttrsToList (_: each: "${each.secret}:\\x20") twins;
      };
    };
  };
}
