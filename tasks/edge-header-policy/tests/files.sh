# fill the document roots and the password files
# The lines of standard input are `page PATH` or `passwords PATH`. A page holds its own path, unless that is a folder.
while read -r kind path; do
  [ -d "${path%/*}" ] || mkdir -p "${path%/*}"
  if [ "$kind" = passwords ]; then
    echo 'visitor:{PLAIN}secret' >"$path"
  elif [ ! -d "$path" ]; then
    printf 'file %s' "$path" >"$path"
  fi
done
