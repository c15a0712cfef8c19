if [ -e "${NIX_ATTRS_SH_FILE:-}" ]; then source "$NIX_ATTRS_SH_FILE"; fi
source "$stdenv/setup"
if [ $# -gt 0 ]; then source "$1"; else genericBuild; fi
