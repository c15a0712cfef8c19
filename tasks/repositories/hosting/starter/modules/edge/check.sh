cd "$FOLDER"
jq -r '.[] | [.id, .contact] + .names | @tsv' "$WANTED" | while read -r id contact names; do
  if ! openssl x509 -in "$id.pem" -noout -checkend $((21 * 86400)) > /dev/null; then
    echo "$id ($contact) expires within three weeks"
  fi
  has=$(openssl x509 -in "$id.pem" -noout -ext subjectAltName | tr -d ' ' | tr , '\n')
  set -f
  for name in $names; do
    grep -qxF "DNS:$name" <<< "$has" || echo "$id ($contact) lacks $name"
  done
done
