# Gives a host the addresses that end in $1, an xauth, and the key $2 in every home.
ip link set eth0 up
ip address add "100.64.0.$1" dev eth0
ip address add "fd64::$1" dev eth0 nodad
ip route replace default dev eth0
ip -6 route replace default dev eth0
install /usr/rig/true /usr/bin/xauth
grep ':/report$' /etc/passwd | while IFS=: read -r login _ _ _ _ home _; do
  install -d -o "$login" "$home" "$home/.ssh"
  echo "$2" >"$home/.ssh/authorized_keys"
done
