# A store path holds the package's version too, and must not count.
said=$(_askVersion 2>&1 | sed "s|$NIX_STORE/[^/ ]*/||g")
if ! grep -Fw -- "$wanted" <<<"$said"; then
  echo "Version string '$wanted' not found in: $said" >&2
  exit 1
fi
touch "$out"
