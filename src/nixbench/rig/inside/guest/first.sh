# A machine's first process. Its standard input is a socket to the rig's server, which names the init to become.
set -e
mkdir -p /root /tmp /usr/local/bin /run/sshd /etc /var/empty /run/udev
chmod 700 /root
chmod 1777 /tmp
# NixOS's systemd finds a bare ExecStart= among its own programs. Debian's looks here.
ln -sf -t /usr/local/bin /usr/rig/{*ctl,systemd-*,udevadm,modprobe}
# The kernel allows a user 200 keys, in all rigs together, and systemd would take two for each running unit.
mkdir -p /usr/local/lib/systemd/system/service.d /usr/local/lib/systemd/system/mount.d /usr/local/lib/systemd/system/socket.d
for kind in service:Service mount:Mount socket:Socket; do
  printf '[%s]\nKeyringMode=inherit\n' "${kind#*:}" >"/usr/local/lib/systemd/system/${kind%:*}.d/keyring.conf"
done
# Without it systemd takes udev for absent, and never hears of a device.
: >/run/udev/control
# systemd asks for a range with more ids than a machine has.
echo 0 65535 >/proc/sys/net/ipv4/ping_group_range
ip link set lo up
echo ready >&0
read -r init
unset PATH OLDPWD
exec "$init" </dev/null
