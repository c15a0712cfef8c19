makeWrapper() {
  local program=$1 wrapper=$2 argv0= before= after= lines=()
  shift 2
  if [[ ! -f $program || ! -x $program ]]; then
    echo "Cannot wrap '$program' because it is not an executable file" >&2
    return 1
  fi
  while [ $# -gt 0 ]; do
    case $1 in
      --set) lines+=("export $2=${3@Q}"); shift 3 ;;
      --set-default) lines+=("export $2=\${$2-${3@Q}}"); shift 3 ;;
      --unset) lines+=("unset $2"); shift 2 ;;
      --prefix) [ -z "$4" ] || lines+=("export $2=${4@Q}\${$2:+${3@Q}\$$2}"); shift 4 ;;
      --suffix) [ -z "$4" ] || lines+=("export $2=\${$2:+\$$2${3@Q}}${4@Q}"); shift 4 ;;
      --chdir) lines+=("cd ${2@Q}"); shift 2 ;;
      --run) lines+=("$2"); shift 2 ;;
      --add-flags) before+=" $2"; shift 2 ;;
      --add-flag) before+=" ${2@Q}"; shift 2 ;;
      --append-flags) after+=" $2"; shift 2 ;;
      --append-flag) after+=" ${2@Q}"; shift 2 ;;
      --argv0) argv0="-a ${2@Q} "; shift 2 ;;
      --inherit-argv0) argv0='-a "$0" '; shift ;;
      *) echo "makeWrapper doesn't understand the arg $1" >&2; return 1 ;;
    esac
  done
  mkdir -p "$(dirname "$wrapper")"
  printf '%s\n' "#! $SHELL -e" "${lines[@]}" "exec $argv0\"$program\"$before \"\$@\"$after" >"$wrapper"
  chmod +x "$wrapper"
}

wrapProgram() {
  local hidden
  if [[ ! -f $1 || ! -x $1 ]]; then
    echo "Cannot wrap '$1' because it is not an executable file" >&2
    return 1
  fi
  hidden=$(dirname "$1")/.${1##*/}-wrapped
  while [ -e "$hidden" ]; do hidden+=_; done
  mv "$1" "$hidden"
  makeWrapper "$hidden" "$1" --inherit-argv0 "${@:2}"
}

makeShellWrapper() { makeWrapper "$@"; }
makeBinaryWrapper() { makeWrapper "$@"; }
wrapProgramShell() { wrapProgram "$@"; }
wrapProgramBinary() { wrapProgram "$@"; }
