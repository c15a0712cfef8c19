# make the root, its list of revoked certificates, and the SSH keys
mkdir -p /srv/installer
cd /srv/installer
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -keyout ca-key -out root.crt -days 900 \
  -subj "/CN=Tickets internal root" -addext basicConstraints=critical,CA:TRUE -addext keyUsage=keyCertSign,cRLSign
touch index.txt
printf '%s\n' '[ca]' default_ca=root '[root]' database=index.txt default_md=sha256 >ca.cnf
openssl ca -config ca.cnf -cert root.crt -keyfile ca-key -gencrl -crldays 45 -out scanner-crl
for name in backup collector deploy offsite staff-ca; do
  ssh-keygen -q -t ed25519 -N '' -C "$name" -f "$name-key"
done
