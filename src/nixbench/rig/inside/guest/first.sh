# A machine's first process. Its standard input is a socket to the rig's server, which names the init to become.
set -e
mkdir -p /root /tmp /usr/local/bin /run/sshd /etc /var/empty /run/udev
chmod 700 /root
chmod 1777 /tmp
# NixOS's systemd finds a bare ExecStart= among its own programs. Debian's looks here.
ln -sf -t /usr/local/bin /usr/rig/{*ctl,systemd-*,udevadm,modprobe}
# Without it systemd takes udev for absent, and never hears of a device.
: >/run/udev/control
# systemd asks for a range with more ids than a machine has.
echo 0 65535 >/proc/sys/net/ipv4/ping_group_range
ip link set lo up
echo ready >&0
read -r init
unset PATH OLDPWD
exec "$init" </dev/null
