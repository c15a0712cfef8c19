#!/usr/bin/env bash
# Usage: build.sh OUTPUT [--production]
set -euo pipefail

{
  echo '#!/usr/bin/env bash'
  bash tools/shelf.sh "${@:2}"
  cat src/main.sh
} >"$1"
chmod +x "$1"
