# Runs as a mount's rclone, whose PATH is $1. It must get fusermount3 with root's rights, and has no use for pkexec.
set -euxo pipefail
helper=$(PATH=$1 type -P fusermount3)
"$helper" --version
if ((UID)); then
  stat --dereference --format '%U %A' "$helper" | grep '^root -..s'
  test ! -x /run/wrappers/bin/pkexec
fi
