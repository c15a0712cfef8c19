# Enters the shell $1 from the folder $2, and prints what a program started there sees.
cd "$2" || exit
exec nix-shell "$1" --run '
  env | sed "s/^/seen /"
  for tool in just jq yq fd tree rg; do
    case $(command -v $tool) in "$NIX_STORE"/*) echo "tool $tool" ;; esac
  done'
