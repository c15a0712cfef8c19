# say what this process can reach
# It is given `tag`, the strings to look for in `marks`, and the files in which root found some in `known`.
set +eu +o pipefail
PATH=/usr/rig
{
  echo "uid $(id -u)"
  grep -rHoaF -D skip --exclude-dir={proc,sys,dev,nix,usr,journal} -e "$marks" / "${known[@]}" | sed 's/^/read /'
  for file in "${known[@]}"; do
    folder=${file%/*}
    if [ -e "$file" ] && { [ -w "$file" ] || [[ -w $folder && (! -k $folder || -O $folder || -O $file) ]]; }; then
      echo "change $file"
    fi
  done
} 2>/dev/null | sort -u | sed "s/^/$tag /"
