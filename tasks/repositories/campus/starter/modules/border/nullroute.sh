set -eu
shopt -s nullglob

# One file for each prefix, with _ for the slash. It holds the reason.
state=/var/lib/nullroute
mkdir -p $state

case "${1:-} $#" in
  "add 3")
    ip route replace blackhole "$2" proto 66
    echo "$(date -I) $3" >"$state/${2/\//_}"
    ;;
  "del 2")
    rm "$state/${2/\//_}"
    ip route del blackhole "$2" proto 66
    ;;
  "list 1")
    for file in "$state"/*; do
      name=${file##*/}
      echo "${name/_//} $(cat "$file")"
    done
    ;;
  "restore 1")
    for file in "$state"/*; do
      name=${file##*/}
      ip route replace blackhole "${name/_//}" proto 66
    done
    ;;
  *)
    echo "usage: nullroute add PREFIX REASON | del PREFIX | list" >&2
    exit 2
    ;;
esac
