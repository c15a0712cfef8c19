RSYNC_PASSWORD=$(< "$PASSWORD_FILE")
export RSYNC_PASSWORD
mkdir -p "$COPIES"

status=0
for host in $HOSTS; do
  source=rsync://backup@$host/backup
  if rsync --contimeout=10 --copy-links "$source/etc/hedgerow/backup.list" "$COPIES/$host.list" &&
    rsync --archive --recursive --hard-links --numeric-ids --checksum --delete --ignore-missing-args \
      --files-from="$COPIES/$host.list" "$source/" "$COPIES/$host/"; then
    echo "$host: copied"
  else
    echo "$host: NOT copied" >&2
    status=1
  fi
done
exit $status
