# Fetches the input of each flake under ./flakes, and each entry of the registry that is named, and keeps Nix's notes.
set -e
for flake in flakes/*; do
  nix eval "path:./$flake#path"
done
for name in "$@"; do
  nix flake prefetch "$name"
done
mkdir -p ~/.cache/nix
cp -R ~/.cache/nix cache
