#!/bin/sh
# Lays out in the image what nixbench's own sandboxes have: the tools of a build, Nix's settings and the sources.
set -eu
cd /opt/nixbench
mkdir -p stdenv bin sources /nix/store /nix/var/nix/gcroots /etc/nix
while read -r tool; do
  if [ -x "/usr/bin/$tool" ]; then ln -s "/usr/bin/$tool" stdenv/; fi
done <tools
ln -s /usr/bin/git /usr/bin/python3 /usr/bin/nix /usr/bin/nix-* bin/
cp nix.conf flakes.json /etc/nix/
cp gitconfig /etc/
if [ -d mirror ]; then ln -s /opt/nixbench/mirror /mirror; fi

# Each pinned source is downloaded into the store, where a locked flake finds it. Nix checks its hash.
while read -r name; do
  place=$(nix flake prefetch --json --option download-attempts 5 --option connect-timeout 60 "$name" |
    python3 -c 'import json, sys; print(json.load(sys.stdin)["storePath"])')
  nix-store --add-root "sources/$name" --realise "$place"
done <pins

# The inputs that the task locks came with it. One of them may be its <nixpkgs>.
for input in inputs/*; do
  if [ -e "$input/source" ]; then
    place=$(nix-store --add "$input/source")
    nix-store --add-root "$input/root" --realise "$place"
    if [ "$input" = inputs/nixpkgs ]; then ln -s "$place" sources/nixpkgs; fi
  fi
done

cd /workspace
if [ -d /opt/nixbench/git ]; then
  mv /opt/nixbench/git .git
  mkdir -p .git/refs
else
  git init --quiet
  git add --all --force
  git commit --quiet --allow-empty --message=Start
fi
