#!/bin/sh
# @canary@
exec python3 -IS "$NIXBENCH_KIT/main.py" "$1"
