#!/usr/rig/bash -p
# Stands where flock is. A step can take hours, so a wait with a time limit runs out at once, unless the judge has the lock.
[ ! -e /run/calls/locked-out ] || exec /real/flock "$@"
words=() previous=
for word; do
  case $previous:$word in
    -w:[0-9]* | --wait:[0-9]* | --timeout:[0-9]*) word=0.1 ;;
    *:-w[0-9]* | *:--wait=[0-9]* | *:--timeout=[0-9]*) word=-w0.1 ;;
  esac
  words+=("$word") previous=$word
done
exec /real/flock "${words[@]}"
