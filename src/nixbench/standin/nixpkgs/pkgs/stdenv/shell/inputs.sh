# Finds the inputs and what they propagate, and builds PATH from them alone.

_envHooks=()
addEnvHooks() { _envHooks+=("${@:2}"); }

_visit() {
  local role=$1 pkg=$2 next
  local -n found=$role
  if [[ " ${found[*]} " == *" $pkg "* ]]; then return; fi
  if [ ! -e "$pkg" ]; then
    echo "build input $pkg does not exist" >&2
    exit 1
  fi
  found+=("$pkg")
  if [ -f "$pkg/nix-support/propagated-build-inputs" ]; then
    for next in $(<"$pkg/nix-support/propagated-build-inputs"); do _visit "$role" "$next"; done
  fi
  if [ -f "$pkg/nix-support/propagated-native-build-inputs" ]; then
    for next in $(<"$pkg/nix-support/propagated-native-build-inputs"); do _visit pkgsBuildHost "$next"; done
  fi
}

_activateInputs() {
  local _pkg _hook _native=() _linked=() _path=
  pkgsBuildHost=() pkgsHostTarget=() HOST_PATH=
  concatTo _native depsBuildBuild nativeBuildInputs propagatedNativeBuildInputs
  concatTo _linked buildInputs propagatedBuildInputs
  for _pkg in "${_native[@]}"; do _visit pkgsBuildHost "$_pkg"; done
  for _pkg in "${_linked[@]}"; do _visit pkgsHostTarget "$_pkg"; done

  for _pkg in "${pkgsBuildHost[@]}"; do addToSearchPath _path "$_pkg/bin"; done
  for _pkg in "${pkgsHostTarget[@]}"; do
    addToSearchPath HOST_PATH "$_pkg/bin"
    if [ -z "${strictDeps:-}" ]; then addToSearchPath _path "$_pkg/bin"; fi
  done
  if [ -z "${strictDeps:-}" ]; then addToSearchPath HOST_PATH "$initialPath"; fi
  export PATH=${_path:+$_path:}$initialPath

  for _pkg in "${pkgsBuildHost[@]}" "${pkgsHostTarget[@]}"; do
    if [ -f "$_pkg" ]; then source "$_pkg"; fi
    if [ -f "$_pkg/nix-support/setup-hook" ]; then source "$_pkg/nix-support/setup-hook"; fi
  done
  for _hook in "${_envHooks[@]}"; do
    for _pkg in "${pkgsBuildHost[@]}" "${pkgsHostTarget[@]}"; do "$_hook" "$_pkg"; done
  done
}
