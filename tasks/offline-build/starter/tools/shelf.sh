#!/usr/bin/env bash
# Prints the locked libraries, downloading those that aren't in the cache.
set -euo pipefail

cache=${SHELF_CACHE:-$HOME/.cache/shelf}
mkdir -p "$cache"
date >"$cache/last-used"

sed 's/#.*//' shelf.lock | while read -r name version sum group || [ -n "$name" ]; do
  if [ -z "$name" ]; then continue; fi
  if [ "$name" = registry ]; then
    registry=$version
    continue
  fi
  if [[ $group == dev && ${1:-} == --production ]]; then continue; fi

  url=$registry/$name/$version/lib.sh
  file=$cache/$name-$version.sh
  if [ ! -e "$file" ] && ! curl -fsL -o "$file" "$url" 2>/dev/null; then
    echo "shelf: cannot download $url" >&2
    exit 1
  fi
  echo "$sum  $file" | sha256sum --check --quiet >&2
  cat "$file"
done
