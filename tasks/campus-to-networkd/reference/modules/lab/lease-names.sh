# Gives resolvconf the name servers and domains of networkd's leases, as dhcpcd's hook did.
set -u

told=
while :; do
  now=$(networkctl --json=short | jq -r '
    .Interfaces[]
    | (.DNS // [] | .[] | select(.Family == 2) | "nameserver " + (.Address | map(tostring) | join("."))),
      (.SearchDomains // [] | select(. != []) | "search " + (map(.Domain) | join(" ")))')
  if [ "$now" != "$told" ]; then
    if [ -n "$now" ]; then resolvconf -a leases <<<"$now"; else resolvconf -f -d leases; fi
    told=$now
  fi
  inotifywait -qq -t 5 -e moved_to /run/systemd/netif/links || [ $? = 2 ] || sleep 1
done
