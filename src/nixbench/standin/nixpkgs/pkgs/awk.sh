# The host's awk may not be gawk, which looks for a program with no slash in its name on AWKPATH alone.
arguments=()
while [[ -n ${AWKPATH:-} && $# -gt 0 ]]; do
  if [[ $1 == -f && $# -gt 1 && $2 != */* && $2 != - ]]; then
    IFS=: read -ra folders <<<"$AWKPATH:"
    for file in "$2" "$2.awk"; do
      for folder in "${folders[@]}"; do
        if [ -f "${folder:-.}/$file" ]; then
          arguments+=(-f "${folder:-.}/$file")
          shift 2
          continue 3
        fi
      done
    done
    echo "awk: fatal: cannot open source file \`$2' for reading: No such file or directory" >&2
    exit 2
  fi
  arguments+=("$1")
  shift
done
exec @folder@/awk "${arguments[@]}" "$@"
