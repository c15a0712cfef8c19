_giveWritableHome() {
  if [ -w "$HOME" ]; then return; fi
  export HOME=$NIX_BUILD_TOP/.home
  mkdir -p "$HOME"
}
postHooks+=(_giveWritableHome)
