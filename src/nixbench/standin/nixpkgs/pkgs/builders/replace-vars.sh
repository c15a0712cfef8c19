target=$out
if [ -n "${dir:-}" ]; then
  target=$out/$dir/$name
  mkdir -p "$out/$dir"
fi
eval "substitute \"\$src\" \"\$target\" $replaceFlags"
for left in $(grep -oE "@[A-Za-z_][A-Za-z0-9_'-]*@" "$target"); do
  if [[ " $keptVars " != *" ${left//@/} "* ]]; then
    echo "ERROR: unsubstituted Nix identifier $left in $src" >&2
    exit 1
  fi
done
if [ -n "${isExecutable:-}" ]; then chmod +x "$target"; fi
runHook postInstall
