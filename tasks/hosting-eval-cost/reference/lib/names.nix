# Host names. All but `normal` expect them to be normal already.
{ lib }:
with lib;
rec {
  normal = name: toLower (removeSuffix "." name);

  labels = name: filter isString (builtins.split "\\." name);

  parent = name: concatStringsSep "." (tail (labels name));

  # What a table has for a name, or else for the nearest one above it, or else null.
  nearest = table: name: table.${name} or (if name == "" then null else nearest table (parent name));

  isWildcard = hasPrefix "*.";

  within = domain: name: name == domain || hasSuffix ".${domain}" name;

  # As a certificate does: a wildcard stands for one.
  certifies = pattern: name: isWildcard pattern && pattern != name && parent pattern == parent name;

  # Sorts as a zone file does, in which a name is followed by all that is below it.
  sortKey = name: concatStringsSep " " (reverseList (labels name));
}
