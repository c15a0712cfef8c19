# A file set is its files (keyed by absolute name) and the folder that bounds them, null when empty by nature.
lib:
let
  inherit (builtins) isPath attrValues;
  keyOf = path: builtins.unsafeDiscardStringContext (toString path);
  make = base: files: { _type = "fileset"; inherit base files; };
  fromFiles = base: paths: make base (lib.genAttrs' paths (path: lib.nameValuePair (keyOf path) path));
  within = lib.path.hasPrefix;
  ancestor = a: b: if a == null then b else if b == null || within a b then a else ancestor (dirOf a) b;
  coerce = caller: x:
    if x._type or null == "fileset" then x
    else if !isPath x then throw "lib.fileset.${caller}: The argument is of type ${builtins.typeOf x}, but it should be a file set or a path instead."
    else if !builtins.pathExists x then throw "lib.fileset.${caller}: ${toString x} is a path that does not exist. To create a file set from a path that may not exist, use `lib.fileset.maybeMissing`."
    else if lib.pathIsDirectory x then fromFiles x (lib.filesystem.listFilesRecursive x)
    else fromFiles (dirOf x) [ x ];
  binary = caller: f: a: b:
    let x = coerce caller a; y = coerce caller b; in builtins.seq x (builtins.seq y (f x y));
in
rec {
  empty = make null { };
  isFileset = x: x._type or null == "fileset";
  maybeMissing = path: if builtins.pathExists path then coerce "maybeMissing" path else empty;
  union = binary "union" (a: b: make (ancestor a.base b.base) (a.files // b.files));
  unions = builtins.foldl' union empty;
  difference = binary "difference" (a: b: make a.base (removeAttrs a.files (builtins.attrNames b.files)));
  intersection = binary "intersection" (a: b:
    if a.base == null || b.base == null || !(within a.base b.base || within b.base a.base) then empty
    else make (if within a.base b.base then b.base else a.base) (builtins.intersectAttrs a.files b.files));
  toList = set: builtins.sort (a: b: lib.splitString "/" (keyOf a) < lib.splitString "/" (keyOf b)) (attrValues (coerce "toList" set).files);

  fileFilter = keep: path:
    let
      all = coerce "fileFilter" path;
      describe = file: rec { name = baseNameOf file; type = lib.pathType file; hasExt = ext: lib.hasSuffix ".${ext}" name; };
    in
    if isFileset path then throw "lib.fileset.fileFilter: Second argument is a file set, but it should be a path instead."
    else make all.base (lib.filterAttrs (_: file: keep (describe file)) all.files);

  fromSource = source:
    let
      walk = folder: builtins.concatLists (lib.mapAttrsToList (name: type:
        let path = folder + "/${name}";
        in lib.optionals (source.filter (toString path) type) (if type == "directory" then walk path else [ path ]))
        (builtins.readDir folder));
    in if source ? _isLibCleanSourceWith then fromFiles source.origSrc (walk source.origSrc) else coerce "fromSource" source;

  toSource = { root, fileset }:
    let
      set = coerce "toSource" fileset;
      upwards = path: lib.optionals (path != root) ([ (keyOf path) ] ++ upwards (dirOf path));
      wanted = lib.genAttrs (builtins.concatMap upwards (attrValues set.files)) (_: true);
    in
    if !isPath root then throw "lib.fileset.toSource: `root` is of type ${builtins.typeOf root}, but it should be a path instead."
    else if !lib.pathIsDirectory root then throw "lib.fileset.toSource: `root` (${toString root}) is not a directory."
    else if set.base != null && !within root set.base then
      throw "lib.fileset.toSource: `fileset` could contain files in ${toString set.base}, which is not under the `root` (${toString root})."
    else lib.cleanSourceWith { src = root; filter = path: _: wanted ? ${keyOf path}; };
}
