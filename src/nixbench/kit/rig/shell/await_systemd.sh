# wait for systemd
until [ -S /run/systemd/private ]; do sleep 0.1; done
until systemctl show --property=Version >/dev/null 2>&1; do sleep 0.1; done
