# Starts what this host's timers would start within a minute anyway, and waits for it.
systemctl list-timers --output=json |
  /usr/rig/jq -r '.[] | select((.next // 0) / 1e6 < now + 60) | .activates // empty' |
  /usr/rig/xargs --no-run-if-empty /usr/rig/timeout 40 systemctl start || true
