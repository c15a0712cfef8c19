# git-gate SERVICE OWNER/NAME, run through sudo.
export REPOSITORY=${2%.git}
right=$(awk -F '\t' '$1 == ENVIRON["SUDO_USER"] && $2 == ENVIRON["REPOSITORY"] { print $3 }' "$ACCESS")
cd "$FOLDER"

case $1:$right in
  git-upload-pack:read | git-upload-pack:write)
    exec git upload-pack "$REPOSITORY.git"
    ;;
  git-receive-pack:write)
    exec git -c core.hooksPath="$HOOKS" receive-pack "$REPOSITORY.git"
    ;;
esac
echo "$REPOSITORY doesn't exist, or $SUDO_USER may not do that." >&2
exit 1
