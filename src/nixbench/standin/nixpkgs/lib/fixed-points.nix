lib: rec {
  fix = f: let result = f result; in result;
  fix' = f: fix (self: f self // { __unfix__ = f; });
  converge = f: x: let next = f x; in if next == x then x else converge f next;
  extends = overlay: f: final: let below = f final; in below // overlay final below;
  composeExtensions = first: second: final: prev:
    let changes = first final prev; in changes // second final (prev // changes);
  composeManyExtensions = lib.foldr composeExtensions (_: _: { });
  makeExtensibleWithCustomName = name: f:
    fix' (self: f self // { ${name} = overlay: makeExtensibleWithCustomName name (extends overlay f); });
  makeExtensible = makeExtensibleWithCustomName "extend";
  toExtension = change: final: prev:
    let once = change prev;
    in if !lib.isFunction change then change else if lib.isFunction once then change final prev else once;
}
