lib:
let
  inherit (builtins) foldl' filter head tail length concatMap all elemAt;
  inherit (lib) foldr;
in
rec {
  inherit (builtins)
    attrNames attrValues catAttrs getAttr hasAttr intersectAttrs isAttrs
    listToAttrs mapAttrs removeAttrs zipAttrsWith;

  nameValuePair = name: value: { inherit name value; };
  optionalAttrs = condition: set: if condition then set else { };
  attrVals = names: set: map (name: set.${name}) names;
  getAttrs = names: set: genAttrs names (name: set.${name});
  genAttrs = names: f: listToAttrs (map (name: { inherit name; value = f name; }) names);
  genAttrs' = xs: f: listToAttrs (map f xs);
  mapAttrsToList = f: set: attrValues (mapAttrs f set);
  mapAttrs' = f: set: listToAttrs (mapAttrsToList f set);
  attrsToList = mapAttrsToList nameValuePair;
  mergeAttrsList = foldl' (a: b: a // b) { };
  concatMapAttrs = f: set: mergeAttrsList (mapAttrsToList f set);
  filterAttrs = keep: set: removeAttrs set (filter (name: !keep name set.${name}) (attrNames set));
  foldlAttrs = f: start: set: lib.foldl' (acc: name: f acc name set.${name}) start (attrNames set);
  foldAttrs = f: end: zipAttrsWith (_: foldr f end);
  zipAttrs = zipAttrsWith (_: values: values);
  zipAttrsWithNames = names: f: sets: genAttrs names (name: f name (catAttrs name sets));
  overrideExisting = old: new: old // intersectAttrs old new;
  unionOfDisjoint = a: b:
    let shared = intersectAttrs a b;
    in a // b // mapAttrs (name: _: throw "unionOfDisjoint: collision on ${name}; complete list: ${toString (attrNames shared)}") shared;
  cartesianProduct = axes:
    foldl' (rows: axis: concatMap (row: map (x: row // { ${axis} = x; }) axes.${axis}) rows) [ { } ] (attrNames axes);
  mapCartesianProduct = f: axes: map f (cartesianProduct axes);

  longestValidPathPrefix = path: set:
    if path != [ ] && set ? ${head path}
    then [ (head path) ] ++ longestValidPathPrefix (tail path) set.${head path}
    else [ ];
  hasAttrByPath = path: set: length (longestValidPathPrefix path set) == length path;
  attrByPath = path: fallback: set:
    if hasAttrByPath path set then foldl' (inner: name: inner.${name}) set path else fallback;
  getAttrFromPath = path: attrByPath path (abort "cannot find attribute '${lib.concatStringsSep "." path}'");
  setAttrByPath = path: value: foldr (name: inner: { ${name} = inner; }) value path;
  showAttrPath = path:
    if path == [ ] then "<root attribute path>" else lib.concatMapStringsSep "." lib.strings.escapeNixIdentifier path;
  updateManyAttrsByPath = updates: set:
    let
      visit = here: pending: present: old:
        let
          depth = length here;
          split = builtins.partition (u: length u.path == depth) pending;
          base =
            if !present then { } else if isAttrs old then old
            else throw "updateManyAttrsByPath: Path '${showAttrPath here}' should be an attribute set, but it is a ${builtins.typeOf old}";
          children = mapAttrs (name: us: visit (here ++ [ name ]) us (base ? ${name}) base.${name})
            (builtins.groupBy (u: elemAt u.path depth) split.wrong);
          below =
            if split.wrong != [ ] then base // children else if present then old
            else throw "updateManyAttrsByPath: Path '${showAttrPath here}' does not exist in the given value";
        in lib.foldl (value: u: u.update value) below split.right;
    in visit [ ] updates true set;

  filterAttrsRecursive = keep: set:
    mapAttrs (_: v: if isAttrs v then filterAttrsRecursive keep v else v) (filterAttrs keep set);
  collect = wanted: x:
    if wanted x then [ x ] else if isAttrs x then concatMap (collect wanted) (attrValues x) else [ ];
  mapAttrsRecursiveCond = enter: f:
    let at = path: mapAttrs (name: v: (if isAttrs v && enter v then at else f) (path ++ [ name ]) v); in at [ ];
  mapAttrsRecursive = mapAttrsRecursiveCond (_: true);
  mapAttrsToListRecursiveCond = enter: f:
    let
      inside = path: set: concatMap (name: at (path ++ [ name ]) set.${name}) (attrNames set);
      at = path: v: if isAttrs v && enter path v then inside path v else [ (f path v) ];
    in inside [ ];
  mapAttrsToListRecursive = mapAttrsToListRecursiveCond (_: _: true);
  recursiveUpdateUntil = stop:
    let
      at = path: old: new: old // mapAttrs (name: v:
        let here = path ++ [ name ];
        in if old ? ${name} && !stop here old.${name} v then at here old.${name} v else v) new;
    in at [ ];
  recursiveUpdate = recursiveUpdateUntil (_: old: new: !(isAttrs old && isAttrs new));
  matchAttrs = pattern: set:
    all (name: set ? ${name} && (
      if isAttrs pattern.${name} then isAttrs set.${name} && matchAttrs pattern.${name} set.${name}
      else pattern.${name} == set.${name})) (attrNames pattern);

  isDerivation = x: x.type or null == "derivation";
  toDerivation = path:
    let
      outPath = builtins.storePath path;
      out = {
        inherit outPath out;
        type = "derivation";
        name = lib.strings.sanitizeDerivationName (builtins.substring 33 (-1) (baseNameOf outPath));
        outputs = [ "out" ];
        outputName = "out";
      };
    in out;
  getFirstOutput = names: pkg:
    let found = filter (name: pkg ? ${name}) names;
    in if pkg.outputSpecified or false || found == [ ] then pkg else pkg.${head found};
  getOutput = name: getFirstOutput [ name "out" ];
  getBin = getOutput "bin";
  getLib = getOutput "lib";
  getDev = getOutput "dev";
  getMan = getOutput "man";
  getStatic = getFirstOutput [ "static" "lib" "out" ];
  getInclude = getFirstOutput [ "include" "dev" "out" ];
  chooseDevOutputs = map getDev;
  recurseIntoAttrs = set: set // { recurseForDerivations = true; };
  dontRecurseIntoAttrs = set: set // { recurseForDerivations = false; };
}
