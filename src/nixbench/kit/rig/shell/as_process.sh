# run a command as a process would
ids() { awk -v field="$2:" '$1 == field { $1 = ""; print }' "/proc/$1/status" | xargs | tr ' ' ,; }
uid=$(ids "$1" Uid) gid=$(ids "$1" Gid) groups=$(ids "$1" Groups)
nsenter --target "$1" --mount setpriv --reuid "${uid%%,*}" --regid "${gid%%,*}" --groups "${groups:-${gid%%,*}}" \
  bash -euo pipefail -c "$2"
