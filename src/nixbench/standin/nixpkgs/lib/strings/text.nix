# Joining, cutting and converting text.
lib:
let
  inherit (builtins) length;
  noPaths = name: x:
    lib.throwIf (builtins.isPath x)
      "lib.strings.${name}: The first argument (${toString x}) is a path value, but only strings are supported.";
  parseInt = name: pattern: text:
    let found = builtins.match "[[:space:]]*${pattern}[[:space:]]*" text;
    in if found == null then throw "${name}: Could not convert ${builtins.toJSON text} to int."
       else builtins.fromJSON (builtins.head found);
in
rec {
  inherit (builtins)
    appendContext compareVersions concatMap concatStringsSep elem elemAt filter fromJSON genList head
    isAttrs isInt isList isPath isString match parseDrvName readFile replaceStrings split storeDir
    stringLength substring tail toJSON typeOf unsafeDiscardStringContext;

  join = concatStringsSep;
  concatStrings = join "";
  concatMapStringsSep = sep: f: xs: join sep (map f xs);
  concatMapStrings = concatMapStringsSep "";
  concatImapStringsSep = sep: f: xs: join sep (lib.imap1 f xs);
  concatImapStrings = concatImapStringsSep "";
  concatMapAttrsStringSep = sep: f: set: join sep (lib.mapAttrsToList f set);
  concatLines = concatMapStrings (line: line + "\n");
  intersperse = sep: xs: lib.drop 1 (concatMap (x: [ sep x ]) xs);
  replicate = n: text: concatStrings (lib.replicate n text);
  optionalString = condition: text: if condition then text else "";
  replaceString = from: to: replaceStrings [ from ] [ to ];
  addContextFrom = donor: text: substring 0 0 donor + text;
  fileContents = file: removeSuffix "\n" (readFile file);

  isStringLike = x: isString x || isPath x || x ? outPath || x ? __toString;
  isConvertibleWithToString = x:
    if isList x then builtins.all isConvertibleWithToString x
    else isStringLike x || elem (typeOf x) [ "null" "int" "float" "bool" ];

  hasPrefix = prefix: text: noPaths "hasPrefix" prefix (substring 0 (stringLength prefix) text == prefix);
  hasSuffix = suffix: text:
    let start = stringLength text - stringLength suffix;
    in noPaths "hasSuffix" suffix (start >= 0 && substring start (-1) text == suffix);
  hasInfix = infix: text: noPaths "hasInfix" infix (length (split (lib.escapeRegex infix) "${text}") > 1);
  removePrefix = prefix: text: if hasPrefix prefix text then substring (stringLength prefix) (-1) text else text;
  removeSuffix = suffix: text:
    if hasSuffix suffix text then substring 0 (stringLength text - stringLength suffix) text else text;
  commonPrefixLength = a: b: length (lib.lists.commonPrefix (stringToCharacters a) (stringToCharacters b));
  commonSuffixLength = a: b:
    let backwards = s: lib.reverseList (stringToCharacters s); in length (lib.lists.commonPrefix (backwards a) (backwards b));

  stringToCharacters = text: genList (i: substring i 1 text) (stringLength text);
  stringAsChars = f: text: concatMapStrings f (stringToCharacters text);
  splitString = sep: text:
    map (addContextFrom text) (filter isString (split (lib.escapeRegex (toString sep)) (toString text)));
  splitStringBy = cutsAt: keep: text:
    let
      step = state: c: { before = c; } // (
        if cutsAt state.before c then { done = state.done ++ [ state.word ]; word = optionalString keep c; }
        else { inherit (state) done; word = state.word + c; });
      end = builtins.foldl' step { before = ""; done = [ ]; word = ""; } (stringToCharacters text);
    in map (addContextFrom text) (end.done ++ [ end.word ]);

  # `match` drops string context, and so does the real function: tasks rely on that.
  trimWith = { start ? false, end ? false }: text:
    let
      blank = "[ \t\r\n]*";
      found = match "${optionalString start blank}(${if end then ".*[^ \t\r\n]" else if start then "[^ \t\r\n].*" else ".*"})${optionalString end blank}" text;
    in if found == null then "" else head found;
  trim = trimWith { start = true; end = true; };
  normalizePath = text:
    noPaths "normalizePath" text (addContextFrom text (join "/" (filter isString (split "/+" text))));

  lowerChars = stringToCharacters "abcdefghijklmnopqrstuvwxyz";
  upperChars = stringToCharacters "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  toLower = replaceStrings upperChars lowerChars;
  toUpper = replaceStrings lowerChars upperChars;
  toSentenceCase = text: toUpper (substring 0 1 text) + toLower (substring 1 (-1) text);
  toCamelCase = text:
    let words = filter isString (split "[-_ ]" (concatMapStrings (x: if isList x then join " " x else x) (split "([a-z])([A-Z])" text)));
    in addContextFrom text (toLower (head words) + concatMapStrings toSentenceCase (tail words));

  fixedWidthString = width: filler: text:
    if stringLength text == width then text
    else if stringLength text < width then filler + fixedWidthString (width - stringLength filler) filler text
    else throw "fixedWidthString: requested string length (${toString width}) must not be shorter than actual length (${toString (stringLength text)})";
  fixedWidthNumber = width: n: fixedWidthString width "0" (toString n);
  floatToString = x: lib.warnIf (fromJSON (toString x) != x) "Imprecise conversion from float to string ${toString x}" (toString x);
  toInt = parseInt "toInt" "(0|-?[1-9][0-9]*)";
  toIntBase10 = parseInt "toIntBase10" "0*(0|-?[1-9][0-9]*)";
}
