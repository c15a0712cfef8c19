{ lib }:
layers: lib.filterAttrs (_: value: value != null) (lib.foldl' (earlier: later: earlier // later) { } layers)
