# Makes the keys /keys/1 to /keys/9 and an agent, and prints the public keys.
# Key N's seed is the byte N over and over. The policies name 1 and 2 as authorities, and 3 to 7 as accounts' keys.
mkdir -m 700 /keys
for n in {1..9}; do
  perl -e "print pack 'H*', '302e020100300506032b657004220420' . '0$n' x 32" | openssl pkey -inform der -out /keys/$n
  chmod 600 /keys/$n
  ssh-keygen -y -f /keys/$n | tee /keys/$n.pub
done
ssh-agent -a /keys/agent >/dev/null 2>&1
ip -6 route add default dev eth0
