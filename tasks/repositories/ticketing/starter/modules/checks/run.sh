# checks [--metrics FILE]
metrics=
status=0
while IFS=$'\t' read -r name severity program description; do
  if said=$(timeout 20 "$program" 2>&1 </dev/null); then
    passed=1
    [ "${1:-}" = --metrics ] || echo "ok    $description"
  else
    passed=0 status=1
    echo "FAIL  $description: ${said:-no answer}"
  fi
  metrics+="check_passed{check=\"$name\",severity=\"$severity\"} $passed"$'\n'
done <"$table"

# A failed check is not a failed unit, or one check would always set off another.
if [ "${1:-}" = --metrics ]; then
  printf '%schecks_ran_at_seconds %s\n' "$metrics" "$(date +%s)" >"$2.new" && mv "$2.new" "$2"
else
  exit $status
fi
