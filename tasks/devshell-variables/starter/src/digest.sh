#!/usr/bin/env bash
set -eo pipefail

if [ "$1" = --settings ]; then
  echo "cache:   ${DIGEST_CACHE:-(not set)}"
  echo "output:  ${DIGEST_OUTPUT:-(not set)}"
  echo "profile: ${DIGEST_PROFILE:-(not set)}"
  exit
fi

mkdir -p "${DIGEST_CACHE:?}" "${DIGEST_OUTPUT:?}"
jq -s 'group_by(.kind) | map({kind: .[0].kind, count: length})' "$@" >"$DIGEST_CACHE/last.json"
gzip <"$DIGEST_CACHE/last.json" >"$DIGEST_OUTPUT/${DIGEST_PROFILE:?}.json.gz"
