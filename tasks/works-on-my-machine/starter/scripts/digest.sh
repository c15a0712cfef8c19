set -eu
token=$(< "$DIGEST_TOKEN_FILE")
echo "To: $DIGEST_TO"
echo "X-Digest-Signature: $(printf '%s %s' "$token" "$DIGEST_TO" | sha256sum | cut -d' ' -f1)"
