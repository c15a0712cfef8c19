#!/bin/sh
# Starts a program from unpacked packages through their own loader, since the host's C library may be older.
root=@root@
libraries=$root/usr/lib/@triplet@
# Nix would start its remote-build hook as /proc/self/exe, which is the loader. nix.conf can't switch that off.
hook=$root/decline.sh
[ -e "$hook" ] || hook=
export NIX_CONFIG="build-hook = $hook
${NIX_CONFIG-}"
exec "$libraries"/@loader@ --library-path "$libraries:$libraries/nix:$root/usr/lib:$root/usr/lib/nix" --argv0 "${0##*/}" "$root/usr/bin/"@program@ "$@"
