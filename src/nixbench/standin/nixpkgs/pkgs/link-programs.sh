mkdir -p "$out/bin"
for program in $programs; do ln -s "$folder/$program" "$out/bin/$program"; done
if [ -n "${allBut:-}" ]; then
  ln -s "$folder"/* "$out/bin/"
  (cd "$out/bin" && rm -f $allBut)
fi
runHook postInstall
