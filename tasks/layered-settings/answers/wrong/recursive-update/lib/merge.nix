{ lib }:
layers: lib.filterAttrsRecursive (_: value: value != null) (lib.foldl' lib.recursiveUpdate { } layers)
