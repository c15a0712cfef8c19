# ask timesyncd for its settings
timedatectl show-timesync --all
# It doesn't tell this one.
retry=$(systemd-analyze cat-config systemd/timesyncd.conf | sed -n 's/^ *ConnectionRetrySec *=//p' | tail -n 1)
systemd-analyze timespan "${retry:-30}" | sed -n 's/^ *Human: /ConnectionRetrySec=/p'
