usage() {
  echo "usage, as root in a checkout: deploy switch|boot|rollback HOST" >&2
  exit 2
}

[ $# = 2 ] && [[ " $hosts " == *" $2 "* ]] || usage
action=$1 host=$2
profile=/nix/var/nix/profiles/system
export NIX_SSHOPTS="-i $key"

on() {
  ssh -i "$key" "root@$1" "${@:2}"
}

exec 9>/run/lock/deploy
flock -n 9 || {
  echo "somebody else is deploying" >&2
  exit 1
}

case $action in
  switch | boot)
    system=$(nix-build --no-out-link -A "$host.config.system.build.toplevel")
    nix-copy-closure --to "root@$host" "$system"
    on "$host" nix-env -p $profile --set "$system"
    ;;
  rollback)
    on "$host" nix-env -p $profile --rollback
    action=switch
    ;;
  *) usage ;;
esac

drained=
if [ "$action" = switch ] && [[ " $apps " == *" $host "* ]]; then
  drained=$edges
  for edge in $drained; do on "$edge" drain "$host"; done
  echo "letting payments on $host finish"
  sleep 95
fi

logger -t deploy "${SUDO_USER:-root}: $1 $host"
# If this fails, the host stays drained.
on "$host" $profile/bin/switch-to-configuration "$action"
for edge in $drained; do on "$edge" drain --undo "$host"; done
