# What happens to the outputs after installation.

_firstOutput() {
  local candidate
  for candidate in "${@:2}"; do
    if [[ -z ${!1:-} && $_outputNames == *" $candidate "* ]]; then printf -v "$1" %s "$candidate"; fi
  done
}

_chooseOutputs() {
  if [ -n "${__structuredAttrs:-}" ]; then _outputNames=" ${!outputs[*]} "; else _outputNames=" ${outputs:-out} "; fi
  _firstOutput outputDev dev out
  _firstOutput outputBin bin out
  _firstOutput outputLib lib out
  _firstOutput outputDoc doc out
  _firstOutput outputInclude "$outputDev"
  _firstOutput outputMan man "$outputBin"
}

moveToOutput() {
  local output source target
  for output in $_outputNames; do
    if [ "${!output}" = "$2" ]; then continue; fi
    for source in "${!output}"/$1; do
      if [[ ! -e $source && ! -L $source ]]; then continue; fi
      target=$2${source#"${!output}"}
      mkdir -p "${target%/*}"
      cp -aT "$source" "$target"
      rm -rf "$source"
      rmdir --ignore-fail-on-non-empty "${source%/*}"
    done
  done
}

_record() {
  local words=()
  concatTo words "$1"
  if [ ${#words[@]} -gt 0 ]; then
    mkdir -p "${!outputDev}/nix-support"
    printf '%s ' "${words[@]}" >>"${!outputDev}/nix-support/$2"
  fi
}

_tidyOutput() {
  local folder
  for folder in man doc info; do
    if [[ -d $prefix/$folder && ! -e $prefix/share/$folder ]]; then
      mkdir -p "$prefix/share"
      mv "$prefix/$folder" "$prefix/share/"
    fi
  done
  if [[ -z ${dontGzipMan:-} && -d $prefix/share/man ]]; then
    find "$prefix/share/man" -type f ! -name '*.gz' -exec gzip -nf {} +
  fi
  if [ -z "${dontPatchShebangs:-}" ]; then patchShebangs ${strictDeps:+--host} "$prefix"; fi
}

fixupPhase() {
  local output siblings=()
  for output in $_outputNames; do
    if [ -e "${!output}" ]; then chmod -R u+w "${!output}"; fi
  done
  runHook preFixup
  moveToOutput include "${!outputInclude}"
  moveToOutput lib/pkgconfig "${!outputDev}"
  moveToOutput share/doc "${!outputDoc}"
  moveToOutput share/man "${!outputMan}"
  for output in $_outputNames; do
    if [ -e "${!output}" ]; then
      prefix=${!output} _tidyOutput
      prefix=${!output} runHook fixupOutput
    fi
  done
  for output in "$outputBin" "$outputLib"; do
    if [ "$output" != "$outputDev" ]; then siblings+=("${!output}"); fi
  done
  _record siblings propagated-build-inputs
  _record propagatedBuildInputs propagated-build-inputs
  _record propagatedNativeBuildInputs propagated-native-build-inputs
  if [ -n "${setupHook:-}" ]; then
    mkdir -p "${!outputDev}/nix-support"
    substituteAll "$setupHook" "${!outputDev}/nix-support/setup-hook"
  fi
  runHook postFixup
}
