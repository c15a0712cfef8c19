# Host names. All but `normal` expect them to be normal already.
{ lib }:
with lib;
rec {
  normal = name: toLower (removeSuffix "." name);

  labels = splitString ".";

  parent = name: concatStringsSep "." (tail (labels name));

  isWildcard = hasPrefix "*.";

  within = domain: name: name == domain || hasSuffix ".${domain}" name;

  # As nginx matches: a wildcard stands for any number of labels.
  matches =
    pattern: name: if isWildcard pattern then hasSuffix (removePrefix "*" pattern) name else pattern == name;

  # As a certificate does: a wildcard stands for one.
  certifies = pattern: name: isWildcard pattern && pattern != name && parent pattern == parent name;

  # The order of a zone file, in which a name is followed by all that is below it.
  compareNames = a: b: compareLists compare (reverseList (labels a)) (reverseList (labels b));
}
