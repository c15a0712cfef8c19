# Types without an element type.
lib:
let
  inherit (builtins) isString isAttrs match;
  inherit (lib) mkOptionType types mergeEqualOption mergeOneOption getValues;

  noun = name: description: check: more:
    mkOptionType ({ inherit name description check; descriptionClass = "noun"; merge = mergeEqualOption; } // more);
  narrow = base: name: description: test: types.addCheck base test // { inherit name description; };
  # For types with a parameter: two declarations merge when it is the same in both.
  sameParameter = name: type: payload: { functor = { inherit name type payload; binOp = a: b: if a == b then a else null; }; };
  between = base: name: what: low: high:
    assert lib.assertMsg (low <= high) "${name}: lowest must be smaller than highest";
    narrow base name "${what} between ${toString low} and ${toString high} (both inclusive)" (x: low <= x && x <= high);
  sized = name: what: low: high:
    narrow types.int name "${what} integer; between ${toString low} and ${toString high} (both inclusive)" (x: low <= x && x <= high);
  clause = { descriptionClass = "nonRestrictiveClause"; };
in
rec {
  unspecified = noun "unspecified" "unspecified value" (_: true) { merge = lib.mergeDefaultOption; };
  raw = noun "raw" "raw value" (_: true) { merge = mergeOneOption; };
  anything = noun "anything" "anything" (_: true) {
    merge = loc: defs:
      let
        kindOf = def: if isAttrs def.value && lib.isStringLike def.value then "string-like set" else builtins.typeOf def.value;
        kinds = lib.unique (map kindOf defs);
      in
      if builtins.length kinds > 1 then throw "The option `${lib.showOption loc}' has conflicting option types in ${lib.showFiles (lib.getFiles defs)}"
      else {
        set = (types.attrsOf anything).merge loc defs;
        "string-like set" = mergeOneOption loc defs;
        lambda = x: anything.merge (loc ++ [ "<function body>" ]) (map (def: def // { value = def.value x; }) defs);
      }.${builtins.head kinds} or (mergeEqualOption loc defs);
  };

  bool = noun "bool" "boolean" builtins.isBool { };
  boolByOr = noun "boolByOr" "boolean (merged using or)" builtins.isBool { merge = _: defs: builtins.elem true (getValues defs); };

  int = noun "int" "signed integer" builtins.isInt { };
  float = noun "float" "floating point number" builtins.isFloat { };
  number = types.either int float;
  port = ints.u16;
  ints = {
    between = between int "intBetween" "integer";
    unsigned = narrow int "unsignedInt" "unsigned integer, meaning >=0" (x: x >= 0) // clause;
    positive = narrow int "positiveInt" "positive integer, meaning >0" (x: x > 0) // clause;
    u8 = sized "unsignedInt8" "8 bit unsigned" 0 255;
    u16 = sized "unsignedInt16" "16 bit unsigned" 0 65535;
    u32 = sized "unsignedInt32" "32 bit unsigned" 0 4294967295;
    s8 = sized "signedInt8" "8 bit signed" (-128) 127;
    s16 = sized "signedInt16" "16 bit signed" (-32768) 32767;
    s32 = sized "signedInt32" "32 bit signed" (-2147483648) 2147483647;
  };
  numbers = {
    between = between number "numberBetween" "integer or floating point number";
    nonnegative = narrow number "numberNonnegative" "nonnegative integer or floating point number, meaning >=0" (x: x >= 0) // clause;
    positive = narrow number "numberPositive" "positive integer or floating point number, meaning >0" (x: x > 0) // clause;
  };

  str = noun "str" "string" isString { };
  nonEmptyStr = noun "nonEmptyStr" "non-empty string" (x: isString x && match "[ \t\n]*" x == null) { };
  singleLineStr = noun "singleLineStr" "(optionally newline-terminated) single-line string"
    (x: isString x && match "[^\n\r]*\n?" x != null)
    { merge = loc: defs: lib.removeSuffix "\n" (mergeEqualOption loc defs); };
  strMatching = pattern:
    noun "strMatching ${lib.strings.escapeNixString pattern}" "string matching the pattern ${pattern}"
      (x: isString x && match pattern x != null) (sameParameter "strMatching" (p: strMatching p.pattern) { inherit pattern; });
  separatedString = sep:
    noun "separatedString" "strings concatenated with ${builtins.toJSON sep}" isString
      (sameParameter "separatedString" (p: separatedString p.sep) { inherit sep; } // { merge = _: defs: lib.join sep (getValues defs); });
  lines = separatedString "\n";
  commas = separatedString ",";
  envVar = separatedString ":";
  passwdEntry = base: narrow base "passwdEntry ${base.name}"
    "${types.optionDescriptionPhrase (class: class == "noun") base}, not containing newlines or colons"
    (x: !lib.hasInfix ":" x && !lib.hasInfix "\n" x) // clause;

  attrs = noun "attrs" "attribute set" isAttrs {
    descriptionClass = null;
    merge = _: defs: lib.mergeAttrsList (getValues defs);
    emptyValue.value = { };
  };
  package = noun "package" "package" (x: lib.isDerivation x || lib.isStorePath x) {
    merge = loc: defs:
      let x = mergeOneOption loc defs;
      in if builtins.isPath x || isString x && !builtins.hasContext x then lib.toDerivation x else x;
  };
  shellPackage = package // { check = x: lib.isDerivation x && x ? shellPath; };
  pkgs = types.addCheck (types.uniq attrs // { name = "pkgs"; description = "Nixpkgs package set"; descriptionClass = "noun"; }) (types.isType "pkgs");

  pathWith = { inStore ? null, absolute ? null }:
    let
      fits = wanted: actual: wanted == null || wanted == actual;
      stored = x: match "${lib.escapeRegex builtins.storeDir}/[^./][^/]*(/.*)?" (toString x) != null;
      description = (if absolute == null then "" else if absolute then "absolute " else "relative ") + "path"
        + (if inStore == null then "" else if inStore then " in the Nix store" else " not in the Nix store");
    in noun "path" description
      (x: lib.isStringLike x && fits absolute (lib.hasPrefix "/" (toString x)) && fits inStore (stored x) && (inStore != false || !builtins.isPath x))
      (sameParameter "path" pathWith { inherit inStore absolute; });
  path = pathWith { absolute = true; };
  pathInStore = pathWith { inStore = true; };
  externalPath = pathWith { absolute = true; inStore = false; };

  optionType = noun "optionType" "optionType" types.isOptionType {
    merge = loc: defs: builtins.foldl' (known: type:
      let both = known.typeMerge type.functor;
      in if both != null then both else throw "The option `${lib.showOption loc}' is given types that don't merge, in ${lib.showFiles (lib.getFiles defs)}.")
      (builtins.head defs).value (builtins.tail (getValues defs));
  };
}
