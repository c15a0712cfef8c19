# start what each timer that isn't one of the arguments would start within two days, and wait for that
due=()
for timer in $(systemctl list-units --type=timer --state=active --plain --no-legend | cut -d' ' -f1); do
  [[ " $* " != *" $timer "* ]] || continue
  next=$(systemctl list-timers --output=json "$timer" | grep -Po '"next":\K[0-9]+' || echo 0)
  # NixOS's timers for ACME are daily, with a day's jitter.
  if ((next / 1000000 <= $(date +%s) + 49 * 3600)); then
    due+=("$(systemctl show --value --property=Unit "$timer")")
  fi
done
if ((${#due[@]})); then
  systemctl reset-failed "${due[@]}" || true
  systemctl start "${due[@]}" || true
fi
