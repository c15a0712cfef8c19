# the research network: its router, its beacons, two resolvers, and two hosts on the internet
for host in 65 66 53 153 129 193; do ip address add "198.51.100.$host/32" dev lo; done
ip address add 2001:db8:eeee::1/128 dev lo
ip route replace default via 198.51.100.2
ip route add 2001:db8:20::/48 via 2001:db8:ffff:20::2
echo 1 >/proc/sys/net/ipv6/conf/all/forwarding
dnsmasq --conf-file=/dev/null --no-resolv --user=nobody --group=nogroup --pid-file=/run/dnsmasq.pid --leasefile-ro \
  --address=/example.com/example.net/198.51.100.129 --enable-ra --dhcp-range=2001:db8:ffff:20::,ra-only
