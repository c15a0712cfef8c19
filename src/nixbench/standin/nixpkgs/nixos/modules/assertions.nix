{ lib, ... }:
with import ../lib/declare.nix lib;
{
  options = {
    assertions = list lib.types.unspecified;
    warnings = strings;
    lib = set lib.types.attrs;
    meta.maintainers = list lib.types.unspecified;
  };
}
