#!/usr/bin/env bash
# Usage: build.sh PREFIX
set -euo pipefail

mkdir -p "$1/bin" "$1/share/newsite"
cp -R skeleton "$1/share/newsite/"
{
  echo '#!/usr/bin/env bash'
  echo "PATH=${TOOLS:-/usr/bin} skeleton=$1/share/newsite/skeleton"
  find src -name '*.sh' | LC_ALL=C sort | xargs cat
  echo 'main "$@"'
} >"$1/bin/newsite"
chmod +x "$1/bin/newsite"
