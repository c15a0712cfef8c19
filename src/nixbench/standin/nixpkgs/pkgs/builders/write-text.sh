target=$out$destination
if [ -n "$destination" ]; then mkdir -p "${target%/*}"; fi
if [ -e "${textPath:-}" ]; then cp "$textPath" "$target"; else printf %s "$text" >"$target"; fi
if [ -n "$executable" ]; then chmod +x "$target"; fi
eval "$checkPhase"
