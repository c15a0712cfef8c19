# Put mail in the folder $1, stored as $2 and with $3 for its index.
mkdir -p "$1"
cd "$1"
if [ "$2" = sqlite ]; then
  install -D <(echo mail) data/blobs/message
  sqlite3 "data/$3" "create table mail as select 'indexed'"
else
  install -D <(echo mail) db/message
fi
chown -R 925:925 .
chmod -R go= .
