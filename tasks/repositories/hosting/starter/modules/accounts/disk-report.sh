while read -r member limit; do
  read -r used _ < <(du -sxm "/home/$member")
  ((used <= limit)) || echo "$member uses $used MiB of $limit"
done < "$LIMITS"
