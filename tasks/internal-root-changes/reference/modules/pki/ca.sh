usage() {
  echo "usage: ca host NAME <CSR | ca scanner VENUE NAME <CSR | ca revoke NAME | ca crl | ca list" >&2
  exit 2
}

# authority ROOT OPTION...
authority() {
  flock "$home" openssl ca -config "$settings" -batch -name "$@"
}

# next once the move has got that far, and else old
root_when() {
  if [ -e "$home/$1" ]; then echo next; else echo old; fi
}

# sign ROOT SECTION SUBJECT DAYS
sign() {
  request=$(mktemp)
  trap 'rm -f "$request"' EXIT
  sed '/^-----END/q' >"$request"
  authority "$1" -notext -in "$request" -extensions "$2" -subj "$3" -days "$4"
}

known() {
  if [[ " $hosts " != *" $1 "* ]]; then
    echo "$1 is not in the inventory" >&2
    exit 1
  fi
}

# sign_host ROOT NAME
sign_host() {
  known "$2"
  sign "$1" "$2" "/CN=$2.$domain" "$host_days"
  # With this, whoever trusts only the old root accepts the certificate too.
  [ "$1" = old ] || cat "$home/link.crt"
}

# nginx wants a list from the root of each scanner.
write_lists() {
  draft=$(mktemp "$home/.lists.XXXXXX")
  authority old -gencrl >"$draft"
  [ ! -e "$home/next.crt" ] || authority next -gencrl >>"$draft"
  chmod 644 "$draft"
  mv "$draft" "$home/scanners.crl"
}

prepare() {
  [ "$(openssl pkey -in "$next_key" -pubout)" = "$(openssl x509 -in "$next_certificate" -noout -pubkey)" ]
  openssl x509 -in "$next_certificate" -out "$home/next.crt"
  openssl x509 -in "$home/next.crt" -CA "$old_certificate" -CAkey "$old_key" -preserve_dates \
    -extfile "$settings" -extensions link -out "$home/link.crt"
  write_lists
  sync -f "$home"
  : >"$home/ready"
}

send_roots() {
  [ -e "$home/ready" ] || return 0
  echo old
  openssl x509 -in "$old_certificate"
  echo next
  cat "$home/next.crt"
  [ ! -e "$home/over" ] || echo over
  echo end
}

note_moved() {
  : >"$home/moved/$1"
  for host in $hosts; do
    [ -e "$home/moved/$host" ] || return 0
  done
  : >"$home/over"
}

answer() {
  known "$1"
  read -r first
  case $first in
    roots) send_roots ;;
    moved) note_moved "$1" && send_roots ;;
    next) sign_host next "$1" ;;
    # A bare request is from a generation that checks the answer against root.crt alone.
    *) sign_host "$(root_when "moved/$1")" "$1" < <(echo "$first" && sed '/^-----END/q') ;;
  esac
}

case ${1:-}:$# in
  host:2)
    sign_host "$(root_when ready)" "$2"
    # So that a host with a new disk can serve while we are out of reach.
    send_roots | sed 's/^/# /'
    ;;
  renewal:1) answer "${SOCAT_OPENSSL_X509_COMMONNAME%".$domain"}" ;;
  prepare:1) prepare ;;
  # A scanner only comes back to us when it breaks. Until the move is over, an edge may not know the new root.
  scanner:3) sign "$(root_when over)" scanner "/OU=$2/CN=$3" 1095 ;;
  revoke:2)
    awk -F '\t' -v name="$2" '$1 == "V" { sub(/.*CN=/, "", $6); if ($6 == name) print $4 }' "$home/index.txt" |
      while read -r serial; do authority old -revoke "$home/issued/$serial.pem"; done
    write_lists
    ;;
  crl:1) write_lists ;;
  list:1) cut -f 1,2,6 "$home/index.txt" ;;
  *) usage ;;
esac
