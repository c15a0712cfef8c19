# start the gateway's servers
echo 1 >/proc/sys/net/ipv4/ip_forward
# It is the way to every address, and must not teach hosts to go round it.
echo 0 | tee /proc/sys/net/ipv4/conf/{all,eth0}/send_redirects >/dev/null
echo "nameserver 127.0.0.1" >/etc/resolv.conf
dnsmasq --conf-file=/dev/null --no-resolv --local=/#/ --user=nobody --group=nogroup --pid-file=/run/dnsmasq.pid \
  --dhcp-leasefile=/run/leases --no-ping "$@"
