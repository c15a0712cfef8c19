# While the vault changes a password, db1 may be ahead of this host or behind it. See docs/secrets.md.
{
  config,
  pkgs,
  ...
}:
let
  psql = pkgs.writeShellScriptBin "psql" ''
    real=${pkgs.postgresql_18}/bin/psql
    previous=${config.secrets."db-password.previous".path}
    current=${config.secrets.db-password.path}
    ${builtins.readFile ./psql.sh}
  '';
in
{
  tix.path = [ psql ];
  tix.secrets = [ "db-password.previous" ];
  secrets."db-password.previous".optional = true;
}
