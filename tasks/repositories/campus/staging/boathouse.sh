# the boathouse's end of the office network
ip link add office type vxlan id 16 remote 10.20.3.1 dstport 8472
ip address add 10.20.19.240/22 dev office
ip link set office up
