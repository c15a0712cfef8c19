# Runs as a build. Prints each of these programs that it finds, and the package to which the links lead.
for program; do
  file=$(type -P "$program") || continue
  while file=$(/usr/rig/realpath "${file%/*}")/${file##*/} && next=$(/usr/rig/readlink "$file") && [[ $next != /usr/* ]]; do
    [[ $next == /* ]] && file=$next || file=${file%/*}/$next
  done
  package=${file%/*bin/*}
  echo "$program ${package#/nix/store/*-}"
done
