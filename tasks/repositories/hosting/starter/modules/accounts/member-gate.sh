# Every member's key runs this, with what the key is good for: shell, git, upload or both.
access=$1
wanted=${SSH_ORIGINAL_COMMAND-}
PATH=/run/wrappers/bin:/run/current-system/sw/bin:$PATH

refuse() {
  echo "This key is not good for that. See the handbook." >&2
  exit 1
}

if [[ $wanted =~ ^(git-upload-pack|git-receive-pack)\ \'/?([^\']+)\'$ ]]; then
  [ "$access" != upload ] || refuse
  exec sudo -u git /run/current-system/sw/bin/git-gate "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"
fi

if [ "$access" = shell ]; then
  exec bash --login ${wanted:+-c "$wanted"}
fi

[ "$access" != git ] || refuse
read -ra words <<< "$wanted"
case $wanted in
  "rsync --server "* | "publish "*) exec "${words[@]}" ;;
  *) refuse ;;
esac
