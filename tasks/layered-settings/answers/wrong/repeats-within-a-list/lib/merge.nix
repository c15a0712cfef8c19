{ lib }:
let
  isSet = value: builtins.isAttrs value && !lib.isDerivation value;

  mergeValues =
    earlier: later:
    if isSet later then
      # Merging into an empty set drops the nulls of a set that meets no other.
      mergeSets (if isSet earlier then earlier else { }) later
    else if builtins.isList earlier && builtins.isList later then
      earlier ++ lib.subtractLists earlier later
    else
      later;

  mergeSets =
    earlier: later:
    removeAttrs earlier (builtins.attrNames later)
    // lib.mapAttrs (name: mergeValues (earlier.${name} or null)) (lib.filterAttrs (_: value: value != null) later);
in
lib.foldl' mergeSets { }
