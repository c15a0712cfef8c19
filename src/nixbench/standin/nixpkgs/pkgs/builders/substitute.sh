target=$out${dir:+/$dir/$name}
if [ -n "${dir:-}" ]; then mkdir -p "$out/$dir"; fi
runHook preInstall
eval "substitute \"\$src\" \"\$target\" $substitutions"
if [ -n "${isExecutable:-}" ]; then chmod +x "$target"; fi
runHook postInstall
