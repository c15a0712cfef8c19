# Puts trees in a job's Nix store without reading them. Argument: a folder with `trees` and perhaps `cache`.
# Each line of `trees` has a NAR hash in hex and the tree's place, for when no sandbox has mounted it in the store.
set -e
entries=$(while read -r hash tree; do
  path=$(nix-store --print-fixed-path --recursive sha256 "$hash" source)
  if [ ! -e "$path" ]; then
    cp -al "$tree" "$path.partial" 2>/dev/null || { rm -rf "$path.partial" && cp -RP "$tree" "$path.partial"; }
    mv "$path.partial" "$path"
  fi
  printf '%s\n%s\n0\n\n0\n' "$path" "$hash"
done <"$1/trees")
printf '%s\n' "$entries" | nix-store --load-db
if [ -d "$1/cache" ]; then
  mkdir -p "$HOME/.cache/nix"
  cp -R "$1/cache/." "$HOME/.cache/nix"
fi
