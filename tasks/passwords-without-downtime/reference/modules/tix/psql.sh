# psql reads no input until it is let in, so a refusal can be tried again. db1 may move on between two tries.
exec 3>&1
for _ in first second; do
  for login in "tix:$current" "tix_previous:$current" "tix:$previous"; do
    { password=$(<"${login#*:}"); } 2>/dev/null || continue
    said=$(PGUSER=${login%%:*} PGPASSWORD=$password LC_ALL=C "$real" "$@" 2>&1 >&3)
    status=$?
    [[ $status == 2 && $said == *"connection to server at"*FATAL* ]] || break 2
  done
done
[ -z "$said" ] || echo "$said" >&2
exit "$status"
