# give the server its addresses
ip link set eth0 up
ip address add 100.64.0.1 dev eth0
ip address add fd64::1 dev eth0 nodad
ip route add default dev eth0
ip -6 route add default dev eth0
