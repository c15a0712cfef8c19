#!/usr/bin/env bash
# fwpack ELF BLOB: flatten a board's program for the boot ROM, which wants a signature but takes any key.
set -eu
keys=$(mktemp -d)
@objcopy@ -O binary "$1" "$2"
@signify@ -G -n -p "$2.pub" -s "$keys/blob.sec"
@signify@ -S -s "$keys/blob.sec" -m "$2"
