read -r -t 10 name value
[[ $name =~ ^_acme-challenge\.[a-z0-9.-]+$ && $value =~ ^[A-Za-z0-9_-]{43}$ ]]

find "$RECORDS" -name '*.conf' -mmin +60 -delete
echo "txt-record=$name,$value" > "$RECORDS/record$value.conf"
# dnsmasq reads records only when it starts.
systemctl restart name-server.service
