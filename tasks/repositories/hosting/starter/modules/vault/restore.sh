# vault-restore HOST: last night's copy of a host, as a tar archive on standard output.
cd "$COPIES/${1:?usage: vault-restore HOST}"
cut -c 2- "../$1.list" | tar --create --numeric-owner --ignore-failed-read --files-from=-
