# Has Redis take the secret and its previous value, and no other.
values=("$(<"$secret")")
[ ! -e "$secret.previous" ] || values+=("$(<"$secret.previous")")

rule=(resetpass)
for value in "${values[@]}"; do
  rule+=("#$(printf %s "$value" | sha256sum | cut -c 1-64)")
done

for value in "${values[@]}"; do
  if [ "$(REDISCLI_AUTH=$value redis-cli ACL SETUSER default "${rule[@]}" 2>/dev/null)" = OK ]; then
    exit 0
  fi
done
exit 1
