# start the ACME server
cd /etc/acme
pkill -x pebble || true
while curl --silent https://acme.test:15000/ >/dev/null; do sleep 0.05; done
PEBBLE_VA_NOSLEEP=1 PEBBLE_WFE_NONCEREJECT=0 PEBBLE_AUTHZREUSE=0 \
  setsid --fork pebble -config pebble.json </dev/null >log 2>&1
until curl --silent --fail https://acme.test:15000/roots/0; do sleep 0.05; done
