# Arguments: a machine's root, and a script. Runs it, and prints what each fake program recorded, then the byte 1.
rm -rf "$1/calls" "$1/run/credentials"
mkdir "$1/calls"
bash -c "$2" >/dev/null
code=$?
for record in "$1"/calls/*; do
  [ -e "$record" ] && cat "$record" && printf '\1'
done
exit $code
