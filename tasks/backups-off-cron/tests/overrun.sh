# have the timers on standard input fall due twice, and wait until both moments have passed
mapfile -t timers
for ((ahead = 3; ; ahead *= 2)); do
  due=$((EPOCHSECONDS + ahead))
  for timer in "${timers[@]}"; do
    mkdir -p "/run/systemd/system/$timer.d"
    printf '[Timer]\nOnCalendar=\nOnActiveSec=0\nOnCalendar=@%s\nAccuracySec=1ms\n' $due >"/run/systemd/system/$timer.d/zz.conf"
  done
  systemctl daemon-reload
  systemctl restart -- "${timers[@]}"
  # On a slow machine, the second moment may have come before the first.
  if ((EPOCHSECONDS < due - 1)); then break; fi
done
until ((EPOCHSECONDS > due)); do sleep 0.2; done
