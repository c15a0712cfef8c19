# start what each timer that goes off at least daily would start, unless it is one of the arguments, and wait for that
due=()
for timer in $(systemctl list-units --type=timer --state=active --plain --no-legend | cut -d' ' -f1); do
  [[ " $* " != *" $timer "* ]] || continue
  shown=$(systemctl show --property=Unit,TimersCalendar,TimersMonotonic "$timer")
  daily=
  while read -r spec; do
    third=$(systemd-analyze calendar --iterations=3 "$spec" | sed -n 's/.*Iteration #3: //p')
    (($(date -d "${third:-next year}" +%s) > $(date +%s) + 73 * 3600)) || daily=yes
  done < <(grep -Po 'OnCalendar=\K[^;]+' <<<"$shown")
  while read -r span; do
    (($(systemd-analyze timespan "$span" | grep -Po 's: \K[0-9]+') > 86400 * 1000000)) || daily=yes
  done < <(grep -Po 'OnUnit[a-zA-Z]+USec=\K[^;]+' <<<"$shown")
  [ -z "$daily" ] || due+=("$(sed -n 's/^Unit=//p' <<<"$shown")")
done
if ((${#due[@]})); then
  # Days go by faster than systemd lets a unit start.
  systemctl reset-failed
  systemctl start "${due[@]}" || true
fi
