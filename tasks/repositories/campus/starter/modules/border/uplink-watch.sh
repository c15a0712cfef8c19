# The cable's default route has metric 200. Ours is 100 while the research network works, and 300 while it doesn't:
# it has to stay, for the beacons, and as the last resort.
set -u

current=unknown
misses=0

answers() {
  for beacon in $BEACONS; do
    ping -q -n -c 1 -W 1 -I "$INTERFACE" "$beacon" >/dev/null 2>&1 && return
  done
  return 1
}

use() {
  [ "$1" = "$current" ] && return
  if [ "$1" = research ]; then new=100 old=300; else new=300 old=100; fi
  ip route replace default via "$GATEWAY" dev "$INTERFACE" proto static metric $new || return
  ip route del default dev "$INTERFACE" metric $old 2>/dev/null
  echo "preferring $1"
  current=$1
  echo "$current" >/run/uplink/current
}

while :; do
  if answers; then misses=0; else misses=$((misses + 1)); fi

  if [ -e /run/uplink/prefer-cable ] || [ $misses -ge 2 ]; then
    use cable
  elif [ $misses = 0 ]; then
    use research
  fi

  # This is how people at home learn which address to use.
  address=$(cat /run/cable/address 2>/dev/null)
  echo "uplink=$current cable=${address:-none}" 2>/dev/null >"/dev/udp/$STATUS_PAGE/5140"
  sleep 1
done
