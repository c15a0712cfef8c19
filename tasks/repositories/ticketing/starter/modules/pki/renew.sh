if openssl x509 -in "$CERTIFICATE" -noout -checkend "$MARGIN" >/dev/null; then
  exit 0
fi

# The authority takes the names from the inventory, and only the key from the request.
openssl req -new -key "$KEY" -subj /CN=renewal |
  socat -t 30 - "OPENSSL:$AUTHORITY,cafile=$ROOT,cert=$CERTIFICATE,key=$KEY,shut-none" >"$CERTIFICATE.new"

openssl verify -CAfile "$ROOT" "$CERTIFICATE.new"
chmod 644 "$CERTIFICATE.new"
mv "$CERTIFICATE.new" "$CERTIFICATE"

for unit in $RELOAD; do
  systemctl try-reload-or-restart "$unit"
done
