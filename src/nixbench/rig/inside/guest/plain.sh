# Makes a machine that boots no NixOS fit for ordinary programs: a client, or the builder.
set -e
mkdir -p /bin /usr/bin /etc/ssl/certs /var/tmp
ln -sf /usr/rig/bash /bin/sh
ln -sf /usr/rig/env /usr/bin/env
ln -sf /usr/authority/bundle.pem /etc/ssl/certs/ca-certificates.crt
cp -R /usr/inside/etc/. /usr/packaged/netbase/etc/. /etc/
