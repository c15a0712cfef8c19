# Literal replacement in files.

substitute() {
  local _from=$1 _to=$2 _text _old _new _mode
  shift 2
  if [ ! -f "$_from" ]; then
    echo "substitute(): ERROR: file '$_from' does not exist" >&2
    return 1
  fi
  IFS= read -r -d '' _text <"$_from" || true
  while [ $# -gt 0 ]; do
    _mode=$1
    case $_mode in
      --replace | --replace-fail | --replace-warn | --replace-quiet) _old=$2 _new=$3; shift 3 ;;
      --subst-var-by) _old=@$2@ _new=$3; shift 3 ;;
      --subst-var) _old=@$2@ _new=${!2?"substitute(): ERROR: the variable is unset"}; shift 2 ;;
      *) echo "substitute(): ERROR: Invalid command line argument: $1" >&2; return 1 ;;
    esac
    if [[ $_text != *"$_old"* ]]; then
      case $_mode in
        --replace-fail) echo "substitute(): ERROR: pattern '$_old' doesn't match anything in file '$_from'" >&2; return 1 ;;
        --replace | --replace-warn) echo "substitute(): WARNING: pattern '$_old' doesn't match anything in file '$_from'" >&2 ;;
      esac
    fi
    _text=${_text//"$_old"/"$_new"}
  done
  printf %s "$_text" >"$_to"
}

substituteInPlace() {
  local _files=() _file
  while [[ $# -gt 0 && $1 != --* ]]; do _files+=("$1"); shift; done
  if [ ${#_files[@]} -eq 0 ]; then
    echo "substituteInPlace called without any files to operate on (files must come before options!)" >&2
    return 1
  fi
  for _file in "${_files[@]}"; do substitute "$_file" "$_file" "$@" || return; done
}

substituteAll() {
  local _name _flags=()
  for _name in $(compgen -e); do
    if [[ $_name == [[:lower:]]* ]]; then _flags+=(--subst-var "$_name"); fi
  done
  substitute "$1" "$2" "${_flags[@]}"
}

substituteAllInPlace() { substituteAll "$1" "$1"; }

patchShebangs() {
  local search=$PATH update= file line program words found
  while [[ ${1:-} == --* ]]; do
    case $1 in
      --host) search=$HOST_PATH ;;
      --update) update=1 ;;
    esac
    shift
  done
  while IFS= read -r -d '' file; do
    IFS= read -r line <"$file" || true
    if [[ $line != '#!'* ]]; then continue; fi
    read -r -a words <<<"${line:2}"
    if [[ -z $update && ${words[0]} == "$NIX_STORE"/* ]]; then continue; fi
    if [[ ${words[0]} == */env ]]; then words=("${words[@]:1}"); fi
    program=${words[0]##*/}
    if [[ -n $search ]] && found=$(PATH=$search type -P -- "$program"); then
      words[0]=$found
      line="#!${words[*]}"
      sed -i "1c${line//\\/\\\\}" "$file"
    fi
  done < <(find "$@" -type f -perm -0100 -print0)
}
