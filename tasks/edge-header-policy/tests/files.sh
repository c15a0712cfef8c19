# fill the document roots and the password files
# The lines of standard input are `passwords FILE` or `pages PATH`. Each page holds its own path.
page() {
  [ -d "${1%/*}" ] || mkdir -p "${1%/*}"
  [ -d "$1" ] || printf 'file %s' "$1" >"$1"
}
page /srv/edge/_errors/not-found.html
page /srv/edge/_errors/sorry.html
page /var/lib/acme/acme-challenge/.well-known/acme-challenge/a.b
# A folder comes before a page of the same name.
LC_ALL=C sort -ru | while read -r kind path; do
  case $kind:$path in
    passwords:*) install -D -m 644 <(echo 'visitor:{PLAIN}secret') "$path" ;;
    */) for name in index.html x.html deep/index.html; do page "$path$name"; done ;;
    *) page "$path" ;;
  esac
done
