# make every clone take as long as the largest, until /.volumes/srv/git/.attributes is removed
# Git reads a repository's attributes when it packs a clone, and storage.sh has linked them all to this pipe.
mkfifo -m 644 /.volumes/srv/git/.attributes
# A pipe opens for writing only once it has a reader.
: </.volumes/srv/git/.attributes &
exec 3>/.volumes/srv/git/.attributes
set +e
while [ -p /.volumes/srv/git/.attributes ]; do
  # Without reports of progress, nginx would give up on the clone.
  for pid in $(pgrep -f 'pack-object[s]'); do printf '%20000s' >"/proc/$pid/fd/2"; done
  sleep 1
done </dev/null &>/dev/null &
