#!/bin/sh
# Runs a command with a rig beside it. User-Mode Linux needs none of the privileges that a container lacks.
folder=$(mktemp -d)
export NIXBENCH_RIG="$folder/socket"
trees=$(readlink -f /opt/nixbench/sources/* | grep '^/nix/store/')
# Neither root nor the agent, as whom the candidate's Nix runs.
as_nobody=
if [ "$(id -u)" = 0 ] && chown 65534 "$folder"; then as_nobody="setpriv --reuid=65534 --regid=65534 --clear-groups"; fi
$as_nobody python3 -IS /tests/inside/main.py uml_service "$NIXBENCH_RIG" \
  /opt/rig/programs /opt/rig/kernel @memory@ @processes@ $trees &
service=$!
trap 'kill "$service"' EXIT
while [ ! -e "$NIXBENCH_RIG" ] && kill -0 "$service"; do sleep 0.1; done
"$@"
