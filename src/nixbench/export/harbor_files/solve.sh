#!/bin/sh
set -eu
cd /workspace
rm -rf -- @deleted@
cp -R --remove-destination /solution/files/. .
