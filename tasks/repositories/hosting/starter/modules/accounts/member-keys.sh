awk -F '\t' -v member="$1" '$1 == member { print $2 }' "$KEYS"
