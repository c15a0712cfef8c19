# Publishes the pushed branches that the inventory ties to a site.
while read -r _ commit ref; do
  [[ $commit =~ [^0] ]] || continue
  while IFS=$'\t' read -r repository branch site; do
    [ "$repository" = "$REPOSITORY" ] && [ "refs/heads/$branch" = "$ref" ] || continue
    tree=$(mktemp -d)
    git archive "$commit" | tar -x -C "$tree"
    publish --for "${REPOSITORY%%/*}" -m "$SUDO_USER pushed ${commit:0:8}" "$site" "$tree" < /dev/null || true
    rm -rf "$tree"
  done < "$DEPLOYS"
done

git-export "$REPOSITORY"
