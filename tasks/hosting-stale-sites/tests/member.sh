# On shell1: member.sh MEMBER TEXT NUMBER COMMAND. Runs the command as the member, in a folder with an edition of a site.
member=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
mkdir "$folder/.well-known"
for file in index.html .well-known/edition "only-$3.txt"; do
  printf %s "$2" > "$folder/$file"
  # As in a site that Nix has built.
  touch -d @1 "$folder/$file"
done
chown -R "$member:" "$folder"
cd "$folder"
/usr/rig/setpriv --reuid "$member" --regid "$member" --init-groups \
  /usr/rig/env -i HOME="/home/$member" USER="$member" /run/current-system/sw/bin/bash --login -c "$4"
