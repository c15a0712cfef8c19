# lego calls this as `present NAME VALUE`, and later as `cleanup`. An edge that is down won't be asked.
[ "$1" = present ] || exit 0
for edge in $EDGES; do
  echo "${2%.} $3" | socat -t 30 - "TCP:$edge:$PORT,connect-timeout=2" || true
done
