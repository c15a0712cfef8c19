# Host names. All but `normal` expect them to be normal already.
{ lib }:
with lib;
rec {
  normal = name: if builtins.match "[^A-Z]*[^A-Z.]" name != null then name else toLower (removeSuffix "." name);

  labels = name: filter isString (builtins.split "\\." name);

  parent = name: concatStringsSep "." (tail (labels name));

  # The name and all that it lies in, innermost first.
  upwards = name: [ name ] ++ optionals (name != "") (upwards (parent name));

  isWildcard = hasPrefix "*.";

  within = domain: name: name == domain || hasSuffix ".${domain}" name;

  # The patterns that match a name, closest first. As for nginx, a wildcard stands for any number of labels.
  patterns = name: [ name ] ++ map (above: "*.${above}") (tail (upwards name));

  # As a certificate does: a wildcard stands for one.
  certifies = pattern: name: isWildcard pattern && pattern != name && parent pattern == parent name;

  # The order of a zone file, in which a name is followed by all that is below it.
  compareNames = a: b: compareLists compare (reverseList (labels a)) (reverseList (labels b));
}
