# Makes our copy of the public repositories the same as the shell host's.

exec 9< "$FOLDER"
flock 9

RSYNC_PASSWORD=$(< "$CREDENTIALS_DIRECTORY/releases")
export RSYNC_PASSWORD
fetch() { rsync --contimeout=2 --timeout=20 "$@"; }

# It is down, rolled back, or has yet to fill a new disk. We serve what we have.
fetch --list-only "$SOURCE/.complete" &> /dev/null || exit 0

# Two pushes within a second give files of the same size.
fetch --recursive --times --modify-window=-1 --delay-updates --delete-after --exclude=/.filled \
  --perms --chmod=Do+x "$SOURCE/" "$FOLDER/" || exit 0
: > "$FOLDER/.filled"
