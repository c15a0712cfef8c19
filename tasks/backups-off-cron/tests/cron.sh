# have cron run the @reboot job of the crontab on standard input, and print how it ended
mkdir -p /var/spool/cron/crontabs /etc/cron.d
printf '%s required pam_permit.so\n' auth account session >/etc/pam.d/cron
echo "trap 'echo \$? >/run/calls/code' EXIT" >/run/ending.sh
{ echo BASH_ENV=/run/ending.sh; cat; } >/etc/crontab
rm -f /run/crond.reboot
cron -f </dev/null &>/dev/null &
until [ -s /run/calls/code ]; do sleep 0.05; done
kill $!
wait
cat /run/calls/code
