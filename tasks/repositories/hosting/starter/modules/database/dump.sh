# Last night's dump stays until tonight's is whole.
pg_dumpall --globals-only > .partial
mv .partial roles.globals

psql --no-align --tuples-only --command "SELECT datname FROM pg_database WHERE NOT datistemplate AND datname <> 'postgres'" |
  while read -r database; do
    pg_dump --create "$database" > .partial
    mv .partial "$database.sql"
  done
