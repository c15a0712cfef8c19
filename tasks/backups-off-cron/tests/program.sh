#!/usr/rig/bash -p
# Stands where the jobs' programs are, and adds a line to /run/calls/log that says what it was given.
# `hold NAME` first waits for /run/calls/release. `detach` leaves a helper behind, as ssh leaves its master,
# and `linger` becomes one.
variables=$(/usr/rig/jq -n env)
PATH=/real:/usr/rig
become_helper() {
  for fd in {3..63}; do exec {fd}>&-; done
  exec setsid "$@" sleep infinity </dev/null &>/dev/null
}
case $1 in
  hold)
    touch "/run/calls/$2"
    until [ -e /run/calls/release ]; do sleep 0.1; done
    ;;
  detach) (become_helper --fork) ;;
  linger) become_helper ;;
esac
input=$(cat; echo .)
locks=$(for lock in /run/backup-locks/*; do flock --shared --nonblock "$lock" true || echo "${lock##*/}"; done)
files=$(for name in $(compgen -e | grep '_FILE$'); do echo "$name=$(cat "${!name}" 2>&1)"; done)
access="groups $(id -Gn), umask $(umask), writes to $(for place in /tmp/shared /etc /var/lib /root .; do [ ! -w $place ] || echo $place; done)"
# The time limit that systemd has on the unit in the state that it is in now.
unit=$(systemctl show --property=ActiveState,TimeoutStartUSec,TimeoutStopUSec,RuntimeMaxUSec -- "$(sed -n 's|^0::.*/||p' /proc/self/cgroup)" 2>&1)
case $unit in
  *=activating*) limit=$(grep ^TimeoutStart <<<"$unit") ;;
  *=deactivating*) limit=$(grep ^TimeoutStop <<<"$unit") ;;
  *) limit=$(grep ^RuntimeMax <<<"$unit") ;;
esac
jq -cn --argjson variables "$variables" --arg user "$(id -un)" --arg folder "$(pwd -P)" --arg input "${input%.}" \
  --arg access "$access" --arg limit "$limit" --arg locks "$locks" --arg files "$files" \
  --arg credentials "$(cat /run/credentials/backup@*/* 2>/dev/null)" \
  '$ARGS.named + {arguments: $ARGS.positional}' --args -- "${0##*/}" "$@" >>/run/calls/log
echo "output of ${0##*/}"
