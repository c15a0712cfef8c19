#!/bin/sh
# @canary@
# Grades /workspace. An evaluator that is broken leaves no reward, which Harbor takes for an error.
mkdir -p /logs/verifier
NIX_PATH=
for source in /opt/nixbench/sources/*; do
  NIX_PATH=${NIX_PATH:+$NIX_PATH:}${source##*/}=$(readlink -f "$source")
done
export NIX_PATH PATH="/opt/nixbench/bin:/opt/nixbench/stdenv:$PATH" LANG=C.UTF-8 TZ=UTC HOME="${HOME:-/tmp}"
export NIX_BUILD_SHELL=/opt/nixbench/stdenv/bash
export @settings@

cd /workspace || exit
rm -rf .git "$NIXBENCH_PROMPT"
cp /tests/task/prompt.md "$NIXBENCH_PROMPT"
timeout --kill-after=5 @seconds@ /bin/sh @evaluator@ /workspace
case $? in
  0) echo 1 >/logs/verifier/reward.txt ;;
  1 | 124 | 137) echo 0 >/logs/verifier/reward.txt ;;
  *) rm -f /logs/verifier/reward.txt ;;
esac
