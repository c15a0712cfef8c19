#!/bin/sh
exec @awk@ -F, -v column="${1:?usage: tally COLUMN}" '{ sum += $column } END { print sum + 0 }'
