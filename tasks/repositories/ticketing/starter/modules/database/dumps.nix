# Dumps for the backup host to fetch, and a weekly proof that the newest one restores.
{ config, ... }:
let
  dumps = "/var/backup/postgresql";

  job = description: startAt: script: {
    inherit description startAt script;
    requisite = [ "postgresql.target" ];
    after = [ "postgresql.target" ];
    restartIfChanged = false;
    path = [ config.services.postgresql.package ];
    serviceConfig = {
      Type = "oneshot";
      User = "postgres";
      UMask = "0027";
      WorkingDirectory = dumps;
      Nice = 10;
    };
  };
in
{
  systemd.tmpfiles.rules = [ "d ${dumps} 2750 postgres backup" ];
  backup.folders = { inherit dumps; };

  systemd.services.postgresql-dump = job "Dump the tix database" "00/6:20" ''
    pg_dump --format=custom --file=.tix.dump tix
    pg_dumpall --roles-only --no-role-passwords --file=.roles.sql
    mv .tix.dump tix.dump
    mv .roles.sql roles.sql
  '';

  systemd.services.postgresql-drill = job "Restore the newest dump, and throw it away" "Sun 07:00" ''
    dropdb --if-exists drill
    createdb drill
    trap 'dropdb drill' EXIT
    pg_restore --exit-on-error --dbname=drill tix.dump

    newest=$(psql -XAt -d drill -c 'SELECT coalesce(max(id), 0) FROM sales')
    older="SELECT count(*) FROM sales WHERE id <= $newest"
    restored=$(psql -XAt -d drill -c "$older")
    live=$(psql -XAt -d tix -c "$older")
    echo "the dump has $restored sales, of $live up to its newest"
    [ "$restored" -gt 0 ] && [ $((live - restored)) -lt 10 ]
  '';

  checks.dump = {
    description = "The database was dumped in the last seven hours";
    script = ''
      [ -n "$(find ${dumps}/tix.dump -mmin -420)" ] || fail "it wasn't"
    '';
  };
}
