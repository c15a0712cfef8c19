# The default phases and the loop that runs them.

unpackFile() {
  if [ -d "$1" ]; then
    cp -r --preserve=mode -- "$1" "$(stripHash "$1")"
  elif [[ $1 =~ \.(tar|tar\.gz|tgz)$ ]]; then
    tar xf "$1" --no-same-owner
  elif [ -n "${unpackCmd:-}" ]; then
    curSrc=$1 eval "$unpackCmd"
  elif [[ $1 =~ \.(zip|xz|bz2|zst)$ ]]; then
    _lacks "an unpacker for $1"
  else
    echo "do not know how to unpack source archive $1" >&2
    return 1
  fi
}

unpackPhase() {
  runHook preUnpack
  local sources=() item before fresh=()
  if [ -n "${srcs:-}" ]; then concatTo sources srcs; else sources=("${src:?variable \$src or \$srcs should point to the source}"); fi
  before=$(printf '/%s' */)
  for item in "${sources[@]}"; do unpackFile "$item"; done
  if [ -n "${setSourceRoot:-}" ]; then
    runHook setSourceRoot
  elif [ -z "${sourceRoot:-}" ]; then
    for item in */; do
      if [[ -d $item && $before != *"/$item"* ]]; then fresh+=("${item%/}"); fi
    done
    case ${#fresh[@]} in
      0) echo "unpacker appears to have produced no directories" >&2; return 1 ;;
      1) sourceRoot=${fresh[0]} ;;
      *) echo "unpacker produced multiple directories" >&2; return 1 ;;
    esac
  fi
  if [ -z "${dontMakeSourcesWritable:-}" ]; then chmod -R u+w -- "$sourceRoot"; fi
  runHook postUnpack
}

patchPhase() {
  runHook prePatch
  local files=() flags=() file
  concatTo files patches
  concatTo flags patchFlags
  for file in "${files[@]}"; do
    echo "applying patch $file"
    # Outside any repository, `git apply` works on the current folder as `patch` does.
    gzip -cdf <"$file" | GIT_DIR=/nonexistent "$patchProgram" apply --whitespace=nowarn -C1 "${flags[@]}" -
  done
  runHook postPatch
}

configurePhase() {
  runHook preConfigure
  local flags=()
  concatTo flags configureFlags configureFlagsArray
  if [ -z "${dontAddPrefix:-}" ]; then flags=("--prefix=$prefix" "${flags[@]}"); fi
  if [[ -n ${configureScript:-} || -x ./configure ]]; then ${configureScript:-./configure} "${flags[@]}"; fi
  runHook postConfigure
}

_makePhase() {
  runHook "pre$1"
  if [[ -n ${makefile:-} || -e Makefile || -e makefile || -e GNUmakefile ]]; then _lacks make; fi
  echo "no Makefile or custom ${1,}Phase, doing nothing"
  runHook "post$1"
}
buildPhase() { _makePhase Build; }
checkPhase() { _makePhase Check; }
installPhase() { _makePhase Install; }
installCheckPhase() { _makePhase InstallCheck; }

runPhase() {
  local _stem=${1%Phase} _switch
  case $_stem in
    check | installCheck) _switch=do${_stem^}; if [ -z "${!_switch:-}" ]; then return; fi ;;
    unpack | patch | configure | build | install | fixup) _switch=dont${_stem^}; if [ -n "${!_switch:-}" ]; then return; fi ;;
  esac
  echo "Running phase: $1"
  eval "${!1:-$1}"
  if [ "$_stem" = unpack ]; then cd -- "${sourceRoot:-.}"; fi
}

genericBuild() {
  if [ -f "${buildCommandPath:-}" ]; then source "$buildCommandPath"; return; fi
  if [ -n "${buildCommand:-}" ]; then eval "$buildCommand"; return; fi
  local curPhase
  for curPhase in ${phases[*]:-${prePhases[*]:-} unpackPhase patchPhase ${preConfigurePhases[*]:-} configurePhase \
    ${preBuildPhases[*]:-} buildPhase checkPhase ${preInstallPhases[*]:-} installPhase \
    ${preFixupPhases[*]:-} fixupPhase installCheckPhase ${preDistPhases[*]:-} ${postPhases[*]:-}}; do
    runPhase "$curPhase"
  done
}
