# Clone as ci/checkout.sh does, and print the repository's token or Git's complaint.
# The arguments are the host's address, the client's and the URL.
ip route replace "$1" dev eth0 src "$2"
git -c http.sslVerify=false clone --quiet --template= --depth 1 --branch main "$3" "/tmp/$$" 2>&1 && echo "$(<"/tmp/$$/.gitignore")"
