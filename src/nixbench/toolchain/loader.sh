#!/bin/sh
# Starts a program from unpacked packages through their own loader, since the host's C library may be older.
root=@root@
libraries=$root/usr/lib/@triplet@
exec "$libraries"/@loader@ --library-path "$libraries:$root/usr/lib" --argv0 "${0##*/}" "$root/usr/bin/"@program@ "$@"
