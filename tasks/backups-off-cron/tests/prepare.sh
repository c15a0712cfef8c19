# deploy the secrets, and put /program.sh in place of the jobs' programs and /flock.sh in place of flock
# Standard input names the secrets. Each holds its own name.
while read -r secret; do
  (umask 077 && install -D -m 400 <(echo "$secret") "/etc/backup-secrets/$secret")
done
chmod -R go= /etc/backup-secrets
install -D -m 666 /dev/null /tmp/shared
install -d -o 71 /var/lib/postgresql/16
for program in /usr/rig/{restic,rsync,sftp,tar} /usr/lib/postgresql/*/bin/pg_dump; do
  mount --bind /program.sh "$program"
done
install -D /usr/rig/flock /real/flock
mount --bind /flock.sh /usr/rig/flock
