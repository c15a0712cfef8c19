# Quoting text for other languages.
lib:
let
  inherit (builtins) match replaceStrings isList isAttrs substring;
  inherit (lib) stringToCharacters toHexString;
  hex2 = n: lib.fixedWidthString 2 "0" (toHexString n);
  codes = builtins.listToAttrs (map (value: { name = builtins.fromJSON ''"\u00${hex2 value}"''; inherit value; })
    ([ 9 10 13 ] ++ lib.range 32 126));
  replaceEach = f: chars: replaceStrings chars (map f chars);
  keywords = [ "assert" "else" "if" "in" "inherit" "let" "or" "rec" "then" "with" ];
in
rec {
  charToInt = c: codes.${c};
  escape = replaceEach (c: "\\${c}");
  escapeC = replaceEach (c: "\\x${lib.toLower (hex2 (charToInt c))}");
  escapeURL = replaceEach (c: "%${hex2 (charToInt c)}")
    (builtins.filter (c: match "[A-Za-z0-9._~-]" c == null) (builtins.attrNames codes));
  escapeRegex = escape (stringToCharacters "\\[{()^$?*+|.");
  escapeXML = replaceStrings [ "&" "<" ">" "\"" "'" ] [ "&amp;" "&lt;" "&gt;" "&quot;" "&apos;" ];
  escapeNixString = text: escape [ "$" ] (builtins.toJSON text);
  escapeNixIdentifier = name:
    if match "[A-Za-z_][A-Za-z0-9_'-]*" name == null || builtins.elem name keywords then escapeNixString name else name;

  escapeShellArg = value:
    let word = toString value;
    in if match "[[:alnum:],._+:@%/-]+" word != null then word else "'${replaceStrings [ "'" ] [ "'\\''" ] word}'";
  escapeShellArgs = lib.concatMapStringsSep " " escapeShellArg;
  isValidPosixName = name: match "[A-Za-z_][A-Za-z0-9_]*" name != null;
  toShellVar = name: value:
    if !isValidPosixName name then throw "toShellVar: ${name} is not a valid shell variable name"
    else if isList value then "declare -a ${name}=(${escapeShellArgs value})"
    else if isAttrs value && !lib.isStringLike value then
      "declare -A ${name}=(${lib.concatMapAttrsStringSep " " (k: v: "[${escapeShellArg k}]=${escapeShellArg v}") value})"
    else "${name}=${escapeShellArg value}";
  toShellVars = lib.concatMapAttrsStringSep "\n" toShellVar;

  sanitizeDerivationName = text:
    let
      undotted = builtins.head (match "\\.*(.*)" (builtins.unsafeDiscardStringContext text));
      name = lib.concatMapStrings (x: if isList x then "-" else x) (builtins.split "[^[:alnum:]+._?=-]+" undotted);
    in if name == "" then "unknown" else substring (lib.max 0 (builtins.stringLength name - 207)) (-1) name;
}
