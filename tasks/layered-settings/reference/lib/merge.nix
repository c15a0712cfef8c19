{ lib }:
let
  isSet = value: builtins.isAttrs value && !lib.isDerivation value;

  combine =
    earlier: later:
    if isSet later then
      mergeSets (if isSet earlier then earlier else { }) later
    else if builtins.isList earlier && builtins.isList later then
      lib.unique (earlier ++ later)
    else
      later;

  mergeSets =
    earlier: later:
    lib.filterAttrs (_: value: value != null) (
      earlier // lib.mapAttrs (name: combine (earlier.${name} or null)) later
    );
in
lib.foldl' mergeSets { }
