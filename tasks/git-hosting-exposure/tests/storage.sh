# archive the storage and the password files
# Standard input has a line for each repository: its path, its token, and whether it has the marker.
file() { printf 'M 644 inline %s\ndata <<END\n%s\nEND\n' "$1" "$token"; }
while read -r path token marked; do
  export GIT_DIR=/.volumes$path
  mkdir -p "$GIT_DIR"
  git init --quiet --bare --template= --initial-branch=main
  {
    printf 'commit refs/heads/main\ncommitter A <a@example.org> 1700000000 +0000\ndata <<END\n%s\nEND\n' "$token"
    for name in .gitignore .ci/build.yml info/refs tests/sample.git/info/refs bin/git-upload-pack; do file "$name"; done
    printf 'reset refs/tags/%s\nfrom refs/heads/main\n' "$token"
  } | git fast-import --quiet
  git update-server-info
  ln -s /srv/git/.attributes "$GIT_DIR/info/attributes"  # For hold.sh.
  if [ "$marked" = True ]; then : >"$GIT_DIR/git-daemon-export-ok"; fi
done
chown -R 2100:2100 /.volumes/srv/git

mkdir -p /var/lib/htpasswd
for account in partners ops review; do
  echo "$account:{PLAIN}$account" >"/var/lib/htpasswd/$account"
done
tar -c -C / .volumes/srv/git var/lib/htpasswd | base64
