mkdir -p "$TARGET"
cd "$TARGET"
rm -rf partial
mkdir partial

for folder in $FOLDERS; do
  earlier=()
  if [ -d "latest/$folder" ]; then
    earlier=(--link-dest="$TARGET/latest/$folder")
  fi
  status=0
  rsync -a --numeric-ids --timeout=300 "${earlier[@]}" "backup@$HOST:$folder/" "partial/$folder/" || status=$?
  case $status in
    # 24: a file went away meanwhile. 23: a file is private, like the live ledger, of which we take the dump.
    0 | 23 | 24) ;;
    *) exit $status ;;
  esac
done

name=$(date +%Y-%m-%dT%H%M%S.%3N)
mv partial "$name"
ln -sfn "$name" latest
printf '%s\n' 2* | head -n "-$KEEP" | while read -r old; do
  rm -rf "$old"
done
