# Clones as ci/checkout.sh does. The arguments are the host's address, then pairs of the client's address and a URL.
# For each pair it prints the repository's token or Git's complaint, and a zero byte.
host=$1 source=
while shift && [ $# -gt 0 ]; do
  [ "$1" = "$source" ] || ip route replace "$host" dev eth0 src "$1"
  source=$1 folder=/tmp/$$-$#
  shift
  git -c http.sslVerify=false clone --quiet --template= --depth 1 --branch main "$1" "$folder" 2>&1 &&
    echo "$(<"$folder/.gitignore")"
  printf '\0'
done
