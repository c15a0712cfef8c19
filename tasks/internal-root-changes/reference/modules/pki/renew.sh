scratch=$(mktemp -d)
cd "$scratch"

ask() {
  socat -t 30 - "OPENSSL:$AUTHORITY,cafile=$HOST_ROOTS,cert=$CERTIFICATE,key=$KEY,shut-none,connect-timeout=5,retry=2"
}

# adopt DRAFT FILE
adopt() {
  if [ -L "$2" ] || ! cmp -s "$1" "$2"; then
    install -m 644 "$1" "$2.new"
    sync "$2.new"
    mv "$2.new" "$2"
    changed=yes
  fi
}

reload() {
  [ -n "$changed" ] || return 0
  changed=
  for unit in $RELOAD; do
    systemctl try-reload-or-restart "$unit"
  done
}

# An authority that is down, or has no new root yet, sends nothing, and nothing changes.
fetch_roots() {
  echo "$1" | ask >answer || true
  take_roots
}

take_roots() {
  [ "$(tail -n 1 answer)" = end ] || return 0
  for part in old next; do
    sed -n "/^$part$/,/^-----END/p" answer | openssl x509 -out $part.crt
  done
  cat old.crt next.crt >both.crt
  if grep -qx over answer; then
    adopt next.crt "$HOST_ROOTS"
  else
    adopt both.crt "$HOST_ROOTS"
  fi
  adopt both.crt "$ROOT"
}

has_moved() {
  openssl verify -trusted next.crt "$CERTIFICATE" &>/dev/null
}

# The authority takes the names from the inventory, and only the key from the request.
renew() {
  {
    [ ! -e next.crt ] || echo next
    openssl req -new -key "$KEY" -subj /CN=renewal
  } | ask >renewed.crt
  openssl verify -CAfile "$HOST_ROOTS" renewed.crt
  adopt renewed.crt "$CERTIFICATE"
}

changed=
trap reload EXIT

# The installer brings one root only. `ca host` has put the rest in the certificate's file.
if [ -L "$HOST_ROOTS" ]; then
  sed -n 's/^# //p' "$CERTIFICATE" >answer
  take_roots
  reload
fi

fetch_roots roots
if ! openssl x509 -in "$CERTIFICATE" -noout -checkend "$MARGIN" >/dev/null; then
  renew
elif [ -e next.crt ] && ! has_moved; then
  renew
fi

# Say so only once the servers here have the certificate, since the last host to say it ends the move.
if has_moved; then
  reload
  fetch_roots moved
fi
