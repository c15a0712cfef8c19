# Enters the shell $1 from the folder $2, and prints what a program started there sees.
# Last comes a command that fails. A shell that closes there omits the last line, and the trap keeps its status at 0.
cd "$2" || exit
exec nix-shell "$1" --run '
  env | sed "s/^/seen /"
  for tool in just jq yq fd tree rg; do
    case $(command -v $tool) in "$NIX_STORE"/*) echo "tool $tool" ;; esac
  done
  trap "exit 0" EXIT
  sh -c "exit 1"
  echo "seen OUTLIVES_FAILURE=yes"'
