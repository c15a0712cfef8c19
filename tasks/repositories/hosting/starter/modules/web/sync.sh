# Fetches the releases that are newer than ours, and makes each site's newest the live one.
# Says "done" on standard output, for whoever nudged us.
#
# This is not a mirror, on purpose. Whatever the shell host has or lacks, a site here only moves forward.

cd "$FOLDER"
exec 9> .lock
flock 9
shopt -s nullglob

RSYNC_PASSWORD=$(< "$PASSWORD_FILE")
export RSYNC_PASSWORD
fetch() { rsync --contimeout=2 --timeout=20 "$@"; }

# Sets `serials` to those that we have of a site, and `newest` to the highest.
look_at() {
  local path serial
  serials=() newest=0
  for path in "$1"/*/; do
    serial=${path#*/} serial=${serial%/}
    if [[ $serial =~ ^[0-9]+$ ]]; then
      serials+=("$serial")
      ((serial < newest)) || newest=$serial
    fi
  done
}

if ! listing=$(fetch --list-only --recursive --exclude='/*/*/*' "$SOURCE/"); then
  echo "the shell host doesn't answer; serving what we have" >&2
  exit 0
fi

complete=true
while read -r _ _ _ _ path; do
  [[ $path =~ ^([a-z0-9-]+)/([0-9]+)$ ]] || continue
  site=${BASH_REMATCH[1]} serial=${BASH_REMATCH[2]}
  look_at "$site"
  ((serial > newest)) || continue

  rm -rf .incoming
  if fetch --recursive --perms --times "$SOURCE/$site/$serial/" .incoming; then
    mkdir -p "$site"
    mv -T .incoming "$site/$serial"
    echo "$site: fetched release $serial" >&2
  else
    complete=false
  fi
done < <(sort -V -k5 <<< "$listing")

for site in */; do
  site=${site%/}
  look_at "$site"
  ((newest > 0)) || continue

  if ! [ "$site/current" -ef "$site/$newest" ]; then
    ln -sfn "$newest" "$site/.next"
    mv -T "$site/.next" "$site/current"
    echo "$site: release $newest is live" >&2
  fi

  if ((${#serials[@]} > KEEP)); then
    for serial in $(printf '%s\n' "${serials[@]}" | sort -n | head -n "-$KEEP"); do
      rm -rf "${site:?}/$serial"
    done
  fi
done

if $complete; then
  : > .filled
  echo done
fi
