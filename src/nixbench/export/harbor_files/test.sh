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
# The candidate's code runs as the agent, and never as root. The kit's judge stays root, out of its reach; any other
# evaluator runs the candidate by itself, and so is the agent too.
as_agent=
if [ "$(id -u)" = 0 ] && id agent >/dev/null 2>&1; then
  export HOME=/home/agent
  chown -hR agent: /workspace
  if grep -q 'NIXBENCH_KIT/main\.py' @evaluator@; then
    chown -hR root: /tests /logs/verifier
    chmod -R go= /tests/task /logs/verifier
    chmod go=x /tests/task /tests/task/tests
    chmod -fR go=rX /tests/task/tests/observe.nix /tests/task/tests/inputs /tests/task/mirror
    export NIXBENCH_CANDIDATE_USER=agent
    # The kit copies the starter with its modes, for the candidate's Nix to read.
    chmod -R go=rX /tests/task/starter
  else
    chown -hR agent: /logs/verifier
    as_agent="setpriv --reuid=agent --regid=agent --clear-groups"
  fi
fi
umask 022
$as_agent timeout --kill-after=5 @seconds@ @rig@/bin/sh @evaluator@ /workspace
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
