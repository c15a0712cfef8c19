# Give a host for the domain $1 its keys, and keep its timers from elapsing.
install -d -m 700 /var/lib/keys /root/.ssh
for key in mail-admin "dkim-$1" restic dns-update; do
  install -m 400 <(printf %s "$key") "/var/lib/keys/$key"
done
install -D -m 644 <(printf '[Timer]\nOnCalendar=\nOnCalendar=2199-01-01\n') /etc/systemd/system.control/timer.d/never.conf
# When the server starts, its unit logs what is in this file. The judge starts it oftener than systemd would allow.
touch /server-log
for unit in stalwart stalwart-mail; do
  install -D -m 644 <(printf '[Unit]\nStartLimitIntervalSec=0\n[Service]\nExecStartPost=/usr/rig/cat /server-log\n') "/etc/systemd/system.control/$unit.service.d/log.conf"
done
# Whenever restic connects to the vault, this notes how many servers are running.
cat >/root/.ssh/config <<'END'
StrictHostKeyChecking no
KexAlgorithms curve25519-sha256
Match exec "/usr/rig/pgrep -cf 'guest[.]recorder' >>/run/servers-during-backup"
END
