# bring up eth0
ip link set eth0 up
for address; do
  case $address in
    *:*) ip address add "$address" dev eth0 nodad ;;
    *) ip address add "$address" dev eth0 ;;
  esac
done
# Any host on the same network answers, whatever its address.
ip route add default dev eth0
