# Hooks, and variables that are arrays under structured attributes and words otherwise.

_runOne() {
  if declare -F "$1" >/dev/null; then "$@"; else eval "${!1:-}"; fi
}

runHook() {
  local _hook _more="${1%Hook}Hooks[@]"
  _runOne "$@"
  shift
  for _hook in "${!_more}"; do
    if declare -F "$_hook" >/dev/null; then "$_hook" "$@"; else eval "$_hook"; fi
  done
}

_isArray() {
  local -n _subject=$1
  [[ -v _subject[@] && ${_subject@a} == *a* ]]
}

concatTo() {
  local -n _into=$1
  local _from _all _split
  for _from in "${@:2}"; do
    _all="$_from[@]"
    if _isArray "$_from"; then
      _into+=("${!_all}")
    else
      read -r -d '' -a _split <<<"${!_from:-}" || true
      _into+=("${_split[@]}")
    fi
  done
}

appendToVar() {
  local -n _target=$1
  if _isArray "$1" || [ -n "${__structuredAttrs:-}" ]; then _target+=("${@:2}"); else _target+=" ${*:2}"; fi
}

prependToVar() {
  local -n _target=$1
  if _isArray "$1" || [ -n "${__structuredAttrs:-}" ]; then _target=("${@:2}" "${_target[@]}"); else _target="${*:2} $_target"; fi
}

addToSearchPath() {
  if [[ -d $2 && :${!1:-}: != *:"$2":* ]]; then export "$1=${!1:+${!1}:}$2"; fi
}

getAllOutputNames() {
  if [ -n "${__structuredAttrs:-}" ]; then echo "${!outputs[*]}"; else echo "$outputs"; fi
}

stripHash() {
  local name=${1%/}
  name=${name##*/}
  if [[ $name =~ ^[a-z0-9]{32}- ]]; then name=${name:33}; fi
  echo "$name"
}

_lacks() {
  echo "error: the stand-in nixpkgs lacks $*" >&2
  return 1
}
