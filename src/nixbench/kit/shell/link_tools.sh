# Argument: a machine's root. Each line of input names a program, and where to link it there if it is installed.
cd "$1" || exit
while read -r tool target; do
  mkdir -p "${target%/*}"
  if found=$(type -P "$tool"); then ln -sf "$found" "$target" || true; fi
done
