set -eu

case "$*" in
  status)
    echo "preferred: $(cat /run/uplink/current 2>/dev/null || echo unknown)"
    echo "cable address: $(cat /run/cable/address 2>/dev/null || echo none)"
    [ ! -e /run/uplink/prefer-cable ] || echo "held on the cable by hand"
    ;;
  "prefer cable") touch /run/uplink/prefer-cable ;;
  auto) rm -f /run/uplink/prefer-cable ;;
  *)
    echo "usage: uplink status | prefer cable | auto" >&2
    exit 2
    ;;
esac
