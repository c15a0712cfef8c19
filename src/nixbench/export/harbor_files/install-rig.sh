#!/bin/sh
# Fetches the rig's locked programs and its kernel into /opt/rig, from NIXBENCH_DEBIAN_URL or else apt's mirrors.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
target=${1:-/opt/rig}
mirrors=${NIXBENCH_DEBIAN_URL:-$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | uniq)}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p "$target"
for wanted in programs kernel; do
  set --
  while read -r group name version _ hash path; do
    [ "$group" = "$wanted" ] || continue
    for mirror in $mirrors; do
      curl --silent --fail --location --retry 3 --output "$name.deb" "${mirror%/}/$path" && break
    done
    if ! echo "$hash  $name.deb" | sha256sum --check --status; then
      echo "no mirror has $name $version; build with --build-arg NIXBENCH_DEBIAN_URL= an archive of" \
        "$(head -n 1 "$here/amd64.lock" | cut -c 3-)" >&2
      exit 1
    fi
    set -- "$@" "$name.deb"
  done <"$here/amd64.lock"
  python3 -I "$here/unpack.py" "$target/$wanted" "$@"
done
