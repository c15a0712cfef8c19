# print a host's /var/lib/pki as a tar file in base64; its names are in $names
cd "$(mktemp -d)"
from=/srv/installer
mkdir -p pki/ssh
cp $from/root.crt pki/
for key in "$from"/*-key.pub; do
  cp "$key" "pki/ssh/$(basename "$key" -key.pub).pub"
done
openssl req -x509 -CA $from/root.crt -CAkey $from/ca-key -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc \
  -keyout pki/host.key -out pki/host.crt -days 60 -subj "/CN=${names%% *}" \
  -addext basicConstraints=critical,CA:FALSE -addext extendedKeyUsage=serverAuth,clientAuth \
  -addext "subjectAltName=DNS:${names// /,DNS:}"
tar -c pki | base64
