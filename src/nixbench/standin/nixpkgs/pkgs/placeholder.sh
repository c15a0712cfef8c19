for output in $outputs; do mkdir -p "${!output}"; done
mkdir -p "${!outputLib}/lib" "${!outputBin}/bin"
for program in $programs; do
  printf '%s\n' "#!$SHELL" "echo '$program: this is a placeholder; the stand-in nixpkgs lacks the real $pname' >&2" "exit 69" >"${!outputBin}/bin/$program"
  chmod +x "${!outputBin}/bin/$program"
done
runHook postInstall
