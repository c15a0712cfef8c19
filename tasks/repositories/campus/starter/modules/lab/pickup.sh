set -eu
cd "$STATE_DIRECTORY"

status=0
rsync --recursive --times --contimeout=10 --timeout=120 --exclude='*.tmp' --exclude='~*' "$SOURCE" . || status=$?
case $status in
  0 | 24) ;;
  10 | 35) echo "the instrument is switched off" ;;
  *) exit $status ;;
esac

# A file that changed in the last ten minutes may be a measurement in progress.
find . -type f -mmin +10 -print0 | rsync --times --from0 --files-from=- --mkpath --timeout=120 . "$TARGET"
