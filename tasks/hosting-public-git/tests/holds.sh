# print each folder of Git objects that this user can read and that has one of these objects
scratch=$(mktemp -d)
git init --quiet --bare "$scratch"
for objects in $(find / \( -path /nix -o -path /proc -o -path /sys -o -path /usr -o -path /dev -o -path /home \) -prune \
  -o -type d -name objects -print 2>/dev/null); do
  for id; do
    if GIT_OBJECT_DIRECTORY=$objects git --git-dir="$scratch" cat-file -e "$id" 2>/dev/null; then
      echo "$objects"
    fi
  done
done
