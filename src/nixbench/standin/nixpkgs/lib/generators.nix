lib:
let
  inherit (builtins) isAttrs isList typeOf replaceStrings;
  inherit (lib) mapAttrsToList concatStrings join;
in
rec {
  toJSON = { }: builtins.toJSON;
  toYAML = toJSON;
  toPretty = import ./pretty.nix lib;
  toPlist = import ./plist.nix lib;

  mkValueStringDefault = { }: v:
    if lib.isDerivation v then toString v
    else {
      int = toString v;
      string = v;
      bool = lib.boolToString v;
      null = "null";
      float = lib.strings.floatToString v;
    }.${typeOf v} or (abort "generators.mkValueStringDefault: this value is not supported: ${toPretty { } v}");
  mkKeyValueDefault = { mkValueString ? mkValueStringDefault { } }: sep: key: v:
    lib.escape [ sep ] key + sep + mkValueString v;

  toKeyValue = { mkKeyValue ? mkKeyValueDefault { } "=", listsAsDuplicateKeys ? false, indent ? "" }:
    lib.concatMapAttrsStringSep "" (key: given:
      lib.concatMapStrings (v: "${indent}${mkKeyValue key v}\n") (if listsAsDuplicateKeys then lib.toList given else [ given ]));
  toINI =
    { mkSectionName ? lib.escape [ "[" "]" ], mkKeyValue ? mkKeyValueDefault { } "=", listsAsDuplicateKeys ? false }:
    lib.concatMapAttrsStringSep "\n" (name: body:
      "[${mkSectionName name}]\n" + toKeyValue { inherit mkKeyValue listsAsDuplicateKeys; } body);
  toINIWithGlobalSection = style: { globalSection, sections ? { } }:
    lib.optionalString (globalSection != { }) (toKeyValue (removeAttrs style [ "mkSectionName" ]) globalSection + "\n")
    + toINI style sections;

  toGitINI = settings:
    let
      leaves = lib.mapAttrsToListRecursiveCond (_: v: !lib.isDerivation v)
        (path: v: { ${join "." (lib.init path)}.${lib.last path} = v; }) settings;
      quoted = text: ''"${replaceStrings [ "\\" "\"" "\n" "\t" ] [ "\\\\" "\\\"" "\\n" "\\t" ] text}"'';
      mkValueString = v: if builtins.isString v then quoted v else mkValueStringDefault { } v;
      line = key: v: "\t" + mkKeyValueDefault { inherit mkValueString; } " = " key v;
    in toINI {
      mkSectionName = name:
        let parts = builtins.match ''([^."]*)\.([^"]*)'' name;
        in if parts == null then name else ''${builtins.head parts} "${lib.last parts}"'';
      mkKeyValue = key: v: lib.concatMapStringsSep "\n" (line key) (lib.toList v);
    } (builtins.foldl' lib.recursiveUpdate { } leaves);
}
