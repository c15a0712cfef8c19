# drain [HOST | --undo HOST]
known() {
  if [ -z "${apps[${1:-none}]:-}" ]; then
    echo "usage: drain [HOST | --undo HOST], where HOST is one of ${!apps[*]}" >&2
    exit 2
  fi
}

mkdir -p "$state/drained"
case ${1:-} in
  "") exec ls "$state/drained" ;;
  --write-only) ;;
  --undo)
    known "${2:-}"
    rm -f "$state/drained/$2"
    ;;
  *)
    known "$1"
    left=0
    for name in "${!apps[@]}"; do
      [ "$name" = "$1" ] || [ -e "$state/drained/$name" ] || left=1
    done
    if [ $left = 0 ]; then
      echo "$1 is the last app host" >&2
      exit 1
    fi
    touch "$state/drained/$1"
    ;;
esac

for name in "${!apps[@]}"; do
  down=
  [ ! -e "$state/drained/$name" ] || down=" down"
  echo "server ${apps[$name]}:8443 max_fails=3 fail_timeout=5s$down;"
done >"$state/servers.conf.new"
chmod 644 "$state/servers.conf.new"
mv "$state/servers.conf.new" "$state/servers.conf"

[ "$1" = --write-only ] || systemctl reload nginx.service
