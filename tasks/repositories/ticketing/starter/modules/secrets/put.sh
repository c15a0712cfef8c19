name=${1:?usage: secret-put NAME <VALUE}
look_up "$name"

draft=$(mktemp "$directory/.incoming.XXXXXX")
trap 'rm -f "$draft"' EXIT
cat >"$draft"
if [ ! -s "$draft" ]; then
  echo "$name would be empty; to take it away, use secret-drop" >&2
  exit 1
fi
chown "$owner" "$draft"
chmod "$mode" "$draft"
mv -f "$draft" "$directory/$name"
logger -t secrets "$name was delivered"
eval "$on_change"
