_checkVersion() {
  local program=${versionCheckProgram:-${!outputBin}/bin/${NIX_MAIN_PROGRAM:-$pname}} flag
  for flag in ${versionCheckProgramArg:---version --help}; do
    if [[ $(env -i "$program" "$flag" 2>&1 || true) == *"$version"* ]]; then return; fi
  done
  echo "Did not find version $version in the output of $program" >&2
  return 1
}
preInstallCheckHooks+=(_checkVersion)
