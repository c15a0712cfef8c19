# A repository that leaves the inventory stays on disk, out of everybody's reach.
while IFS=$'\t' read -r path description; do
  [ -d "$FOLDER/$path.git" ] || git init --quiet --bare --template= --initial-branch=main "$FOLDER/$path.git"
  echo "$description" > "$FOLDER/$path.git/description"
done < "$REPOSITORIES"
