# git-export [OWNER/NAME]: bring the copy that the web hosts fetch up to date, of one repository or of all.
#
# cgit and `git fetch` give out any object whose id somebody knows, so a copy holds only what its branches and tags lead to.

unset $(git rev-parse --local-env-vars)
umask 022
shopt -s nullglob
cd "$COPIES"
exec 9< .
flock 9

copy() {
  local -x GIT_DIR=$COPIES/$1.git
  local head
  [ -d "$GIT_DIR" ] || git init --quiet --bare --template= "$GIT_DIR"
  echo "$2" > "$GIT_DIR/description"
  git fetch --quiet --prune --no-write-fetch-head --no-auto-maintenance "$FOLDER/$1.git" \
    '+refs/heads/*:refs/heads/*' '+refs/tags/*:refs/tags/*'
  head=$(git --git-dir="$FOLDER/$1.git" symbolic-ref HEAD)
  git symbolic-ref HEAD "$head"
  git gc --quiet --prune=now
}

declare -A listed=()
changed=false
while IFS=$'\t' read -r path description; do
  listed[$path.git]=yes
  if [ "${1:-$path}" = "$path" ]; then
    copy "$path" "$description"
    changed=true
  fi
done < "$PUBLIC"

if [ $# = 0 ]; then
  for each in */*.git; do
    [ -n "${listed[$each]-}" ] || rm -rf "$each"
  done
  : > .complete
  changed=true
fi

# The lock is kept meanwhile, so that they fetch nothing that is half made.
if $changed; then
  for host in $WEB_HOSTS; do
    socat -T 120 -u "TCP:$host:$NUDGE_PORT,connect-timeout=2" /dev/null 2> /dev/null &
  done
  wait
fi
