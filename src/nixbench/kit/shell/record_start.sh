#!/bin/sh
# Stands for a service's program: prints a mark, the number of arguments, the arguments and the variables.
printf '\0started\0'
printf '%s\0' "$#" "$@"
exec /usr/bin/env -0
