usage() {
  echo "usage: ca host NAME <CSR | ca scanner VENUE NAME <CSR | ca revoke NAME | ca crl | ca list" >&2
  exit 2
}

authority() {
  flock "$home" openssl ca -config "$settings" -batch "$@"
}

# sign SECTION SUBJECT DAYS
sign() {
  request=$(mktemp)
  trap 'rm -f "$request"' EXIT
  sed '/^-----END/q' >"$request"
  authority -notext -in "$request" -extensions "$1" -subj "$2" -days "$3"
}

sign_host() {
  if [[ " $hosts " != *" $1 "* ]]; then
    echo "$1 is not in the inventory" >&2
    exit 1
  fi
  sign "$1" "/CN=$1.$domain" "$host_days"
}

case ${1:-}:$# in
  host:2) sign_host "$2" ;;
  renewal:1) sign_host "${SOCAT_OPENSSL_X509_COMMONNAME%".$domain"}" ;;
  # A scanner only comes back to us when it breaks.
  scanner:3) sign scanner "/OU=$2/CN=$3" 1095 ;;
  revoke:2)
    awk -F '\t' -v name="$2" '$1 == "V" { sub(/.*CN=/, "", $6); if ($6 == name) print $4 }' "$home/index.txt" |
      while read -r serial; do authority -revoke "$home/issued/$serial.pem"; done
    authority -gencrl -out "$home/scanners.crl"
    ;;
  crl:1) authority -gencrl -out "$home/scanners.crl" ;;
  list:1) cut -f 1,2,6 "$home/index.txt" ;;
  *) usage ;;
esac
