# deploy the secrets, and put /program in place of the jobs' programs
# Standard input names the secrets. Each holds its own name.
while read -r secret; do
  (umask 077 && install -D -m 400 <(echo "$secret") "/etc/backup-secrets/$secret")
done
chmod -R go= /etc/backup-secrets
install -d -o 71 /var/lib/postgresql/16
for program in /usr/rig/{restic,rsync,sftp,tar} /usr/lib/postgresql/*/bin/pg_dump; do
  mount --bind /program "$program"
done
