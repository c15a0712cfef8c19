#!/bin/sh
# Usage: checkout.sh URL BRANCH
# Works with any of our sites. Where one asks for a password, git takes it from ~/.netrc.
set -eu

git clone --quiet --depth 1 --branch "$2" "$1" source
git -C source log -1 --format='building %h: %s'
