{ lib }:
layers:
let
  plain = x: lib.isAttrs x && (x.type or null) != "derivation";
  two =
    a: b:
    if plain a && plain b then
      lib.foldl' (acc: key: acc // { ${key} = if a ? ${key} then two a.${key} b.${key} else b.${key}; }) a (lib.attrNames b)
    else if lib.isList a && lib.isList b then
      lib.foldl' (acc: item: acc ++ lib.optional (!lib.elem item acc) item) [ ] (a ++ b)
    else
      b;
  prune = x: if plain x then lib.concatMapAttrs (key: v: lib.optionalAttrs (v != null) { ${key} = prune v; }) x else x;
in
prune (lib.foldl' two { } layers)
