set -eu

if [ "$*" = list ]; then
  for network in "${!links[@]}"; do
    if [ -e "/run/labnet/$network.off" ]; then echo "$network off"; else echo "$network on"; fi
  done | sort
  exit
fi

network=${2:-none}
link=${links[$network]:-}

case "${1:-} ${link:+known}" in
  "off known")
    touch "/run/labnet/$network.off"
    systemctl stop "network-addresses-$link.service"
    [ ! -e "/sys/class/net/$link" ] || ip link set "$link" down
    ;;
  "on known")
    rm -f "/run/labnet/$network.off"
    [ ! -e "/sys/class/net/$link" ] || systemctl restart "network-addresses-$link.service"
    ;;
  *)
    echo "usage: labnet list | off NETWORK | on NETWORK, of: ${!links[*]}" >&2
    exit 2
    ;;
esac
logger -t labnet "$network is $1"
