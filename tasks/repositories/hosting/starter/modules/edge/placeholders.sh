# A warning about the wrong name tells a member more than a handshake that breaks off.
cd "$FOLDER"
jq -r '.[].id' "$WANTED" | while read -r id; do
  [ -e "$id.pem" ] || ln -sfn pages.pem "$id.pem"
done
