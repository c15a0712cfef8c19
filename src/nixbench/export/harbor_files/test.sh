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
# The candidate's builds run with the evaluator's rights, so those are the agent's and never root's.
as_agent=
if [ "$(id -u)" = 0 ] && id agent >/dev/null 2>&1; then
  chown -hR agent /workspace /logs/verifier
  as_agent="setpriv --reuid=agent --regid=agent --clear-groups env HOME=/home/agent"
fi
$as_agent timeout --kill-after=5 @seconds@ /bin/sh @evaluator@ /workspace
code=$?

# Whatever a build has left here, or is still running to leave, is no reward.
if [ -n "$as_agent" ]; then chown -h root:root /logs/verifier; fi
if [ -L /logs/verifier ] || [ ! -d /logs/verifier ]; then rm -f /logs/verifier && mkdir /logs/verifier; fi
chmod 755 /logs/verifier
chmod -R u+rwX /logs/verifier
rm -rf /logs/verifier/reward.*
case $code in
  0) echo 1 >/logs/verifier/reward.txt ;;
  1 | 124 | 137) echo 0 >/logs/verifier/reward.txt ;;
esac
