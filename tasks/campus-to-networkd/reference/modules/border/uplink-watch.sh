# The research network's default route has metric 100 and the cable's 200, and both are networkd's. To prefer the cable
# we add a copy of its route with metric 50. Every pass compares with the kernel, since the lease can change at any time.
set -u

current=unknown
misses=0

answers() {
  for beacon in $BEACONS; do
    ping -q -n -c 1 -W 1 -I "$INTERFACE" "$beacon" >/dev/null 2>&1 && return
  done
  return 1
}

forget_address() {
  while ip rule del pref 995 2>/dev/null; do :; done
  rm -f /run/cable/address
}

follow_lease() {
  read -r _ _ _ address _ < <(ip -4 -oneline address show dev "$CABLE" 2>/dev/null)
  address=${address%/*}
  if [ -z "$address" ]; then
    forget_address
  elif [[ $(ip rule show pref 995) != *"from $address "* ]]; then
    forget_address
    # The provider drops what doesn't come from its own address, and so does the research network.
    ip rule add pref 995 from "$address" lookup cable protocol kernel
    echo "$address" >/run/cable/address
  fi
}

prefer() {
  read -r _ _ router _ < <(ip -4 route show default table cable 2>/dev/null)
  if [ "$1" = cable ] && [ -n "$router" ]; then
    ip route replace default via "$router" dev "$CABLE" metric 50 proto kernel
  else
    ip route del default metric 50 proto kernel 2>/dev/null
  fi
}

# A generation that doesn't know our route and our rule must not find them.
if [ "${1:-}" = clean-up ]; then
  forget_address
  prefer research
  exit 0
fi

while :; do
  if answers; then misses=0; else misses=$((misses + 1)); fi

  before=$current
  if [ -e /run/uplink/prefer-cable ] || [ $misses -ge 2 ]; then
    current=cable
  elif [ $misses = 0 ]; then
    current=research
  fi

  follow_lease
  prefer $current
  if [ $current != $before ]; then
    echo "preferring $current"
    echo $current >/run/uplink/current
  fi

  # This is how people at home learn which address to use.
  echo "uplink=$current cable=${address:-none}" 2>/dev/null >"/dev/udp/$STATUS_PAGE/5140"
  sleep 1
done
