mkdir -p "$out"

# place SOURCE TARGET EXECUTABLE RECURSIVE
place() {
  local target=$out/$2 is=false
  if [ -e "$target" ] && ! [[ -d $1 && $4 = true ]]; then
    echo "File conflict for file '$2'" >&2
    return
  fi
  if [[ $2 == /* || $(realpath -m "$target") != "$out"/* ]]; then
    echo "Error installing file '$2' outside \$HOME" >&2
    exit 1
  fi
  mkdir -p "${target%/*}"
  if [ -x "$1" ]; then is=true; fi
  if [[ -d $1 && $4 = true ]]; then
    cp -rsnT --no-preserve=mode "$1/" "$target"
  elif [[ -d $1 || $3 = null || $3 = "$is" ]]; then
    ln -s "$1" "$target"
  else
    install -m "$([ "$3" = true ] && echo 555 || echo 444)" "$1" "$target"
  fi
}

