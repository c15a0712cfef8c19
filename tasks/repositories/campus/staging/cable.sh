# the cable provider: its router, its DHCP server, and the same internet
for host in 153 129 193; do ip address add "198.51.100.$host/32" dev lo; done
dnsmasq --conf-file=/dev/null --no-resolv --user=nobody --group=nogroup --pid-file=/run/dnsmasq.pid \
  --address=/example.com/example.net/198.51.100.129 --log-dhcp --log-facility=/run/dnsmasq.log \
  --dhcp-leasefile=/run/leases --dhcp-authoritative --no-ping --dhcp-range=203.0.113.50,203.0.113.150,1h
