# start a resolver for the hosts, and one for the certificate authority
pkill -x dnsmasq || true
while ss -Hlu 'sport = 53' | grep -q .; do sleep 0.05; done
printf 'nameserver 127.0.0.1\noptions timeout:1 attempts:5\n' >/etc/resolv.conf

# resolver ADDRESS EDGE...
resolver() {
  options=(--listen-address="$1" --host-record=acme.test,192.0.2.1 --local=/test/)
  shift
  for edge in $edges; do
    if [[ " $* " == *" $edge "* ]]; then
      options+=(--server="$edge")
      for domain in $outside; do options+=(--address="/$domain/$edge" --local="/$domain/"); done
    else
      options+=(--alias="$edge,$1")
    fi
  done
  dnsmasq --conf-file=/dev/null --no-resolv --no-hosts --cache-size=0 --bind-interfaces --pid-file= \
    --fast-dns-retry=500 --user=nobody --group=nogroup "${options[@]}"
}

resolver 192.0.2.1 $edges
resolver 127.0.0.1 $asked
