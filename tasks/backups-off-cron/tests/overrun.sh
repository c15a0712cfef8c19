# have the timers on standard input fall due twice, and wait until both moments have passed
mapfile -t timers
for ((gap = 2; ; gap *= 2)); do
  first=$((EPOCHSECONDS + gap))
  second=$((first + gap))
  for timer in "${timers[@]}"; do
    mkdir -p "/run/systemd/system/$timer.d"
    printf '%s\n' '[Timer]' OnCalendar= "OnCalendar=@$first" "OnCalendar=@$second" AccuracySec=1ms >"/run/systemd/system/$timer.d/zz.conf"
  done
  systemctl daemon-reload
  systemctl restart -- "${timers[@]}"
  while [[ $(systemctl show -P SubState -- "${timers[@]}") == *waiting* ]]; do sleep 0.2; done
  # On a slow machine, systemd may have taken both moments for one.
  if ((EPOCHSECONDS < second)); then break; fi
done
until ((EPOCHSECONDS > second)); do sleep 0.2; done
