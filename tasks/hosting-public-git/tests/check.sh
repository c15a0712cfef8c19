#!/bin/sh
# nixbench-canary-4466d551-519e-4580-9f73-e7e2692aa5ae
exec python3 -IS "$NIXBENCH_KIT/main.py" "$1"
