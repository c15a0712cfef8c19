# put mail in $FOLDER, stored as $STORAGE and with $INDEX for its index
mkdir -p "$FOLDER"
cd "$FOLDER"
if [ "$STORAGE" = sqlite ]; then
  install -D <(echo mail) data/blobs/message
  sqlite3 "data/$INDEX" "create table mail as select 'indexed'"
else
  install -D <(echo mail) db/message
fi
chown -R 925:925 .
chmod -R go= .
