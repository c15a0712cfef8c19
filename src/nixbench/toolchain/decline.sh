#!/bin/sh
# A remote-build hook that takes no build, for a Nix that is too old to do without one.
echo '# decline-permanently' >&2
exec cat >/dev/null
