{ lib }:
let
  isSet = value: builtins.isAttrs value && !lib.isDerivation value;

  combine =
    earlier: later:
    if isSet earlier && isSet later then
      mergeSets earlier later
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
