set -eu

# The marks in /run/labnet say what is off. networkd is told by a drop-in for each.
tell_networkd() {
  for network in "${!links[@]}"; do
    folder=/run/systemd/network/40-${links[$network]}.network.d
    if [ -e "/run/labnet/$network.off" ]; then
      mkdir -p "$folder"
      [ -e "$folder/labnet.conf" ] || printf '[Link]\nActivationPolicy=always-down\n' >"$folder/labnet.conf"
    else
      rm -f "$folder/labnet.conf"
    fi
  done
}
umask 022

case "$*" in
  list)
    for network in "${!links[@]}"; do
      if [ -e "/run/labnet/$network.off" ]; then echo "$network off"; else echo "$network on"; fi
    done | sort
    exit
    ;;
  restore)
    tell_networkd
    exit
    ;;
esac

chosen=${2:-none}

case "${1:-} ${links[$chosen]:+known}" in
  "off known") touch "/run/labnet/$chosen.off" ;;
  "on known") rm -f "/run/labnet/$chosen.off" ;;
  *)
    echo "usage: labnet list | off NETWORK | on NETWORK, of: ${!links[*]}" >&2
    exit 2
    ;;
esac
tell_networkd
networkctl reload
logger -t labnet "$chosen is $1"
