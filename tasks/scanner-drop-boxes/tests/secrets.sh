# Gives each of these accounts its name for a password, and vsftpd a certificate.
mkdir -p /var/lib/secrets
cd /var/lib/secrets
umask 377
for name; do
  openssl passwd -6 -salt 'rounds=1000$salt' "$name" >"$name.hash"
done
[ -e ftp.pem ] || openssl req -config /dev/null -x509 -newkey rsa:2048 -noenc -subj /CN=scans -keyout ftp.pem -out ftp.pem
