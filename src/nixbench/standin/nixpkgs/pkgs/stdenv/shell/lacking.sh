# The programs and functions that every real build has, and this one doesn't.
command_not_found_handle() {
  local real=" make patch patchelf file xz unxz xzcat lzma bzip2 bunzip2 bzcat gunzip zcat zgrep egrep fgrep gawk diff3 sdiff
    b2sum basenc chgrp chown dir dircolors factor groups mknod numfmt pathchk pr ptx sha224sum sha384sum shred sum
    addToSearchPathWithCustomDelimiter callHook compressManPages concatStringsSep consumeEntire dumpVars echoCmd
    exitHandler isELF isMachO isScript makeSymlinksRelative nixDebugLog nixErrorLog nixInfoLog nixLog nixWarnLog
    patchShebangsAuto printLines printWords runOneHook showPhaseHeader substituteAllStream substituteStream
    ${stdenvHasCC:+cc c++ cpp gcc g++ ar as ld nm objcopy objdump ranlib readelf size strings strip} "
  if [[ $real == *[[:space:]]"$1"[[:space:]]* ]]; then
    echo "error: the stand-in nixpkgs lacks the command $1" >&2
  else
    echo "$1: command not found" >&2
  fi
  return 127
}
export -f command_not_found_handle
