# lib.generators.toPretty: a value as Nix source.
lib:
{ allowPrettyValues ? false, multiline ? true, indent ? "" }:
let
  inherit (builtins) replaceStrings;
  inherit (lib) join;

  block = margin: open: close: items:
    let gap = depth: if multiline then "\n${margin}${depth}" else " ";
    in open + lib.concatMapStrings (item: gap "  " + item) items + gap "" + close;

  text = margin: s:
    let
      lines = builtins.filter builtins.isString (builtins.split "\n" s);
      raw = map (replaceStrings [ "\${" "''" ] [ "''\${" "'''" ]) lines;
    in
    if !multiline || builtins.length lines == 1 then ''"${join "\\n" (map (lib.escape [ "\\" "\"" "\${" ]) lines)}"''
    else if lib.last raw == "" then block margin "''" "''" (lib.init raw)
    else "''" + lib.concatMapStrings (line: "\n${margin}  ${line}") raw + "''";

  function = f:
    let args = lib.mapAttrsToList (name: optional: name + lib.optionalString optional "?") (lib.functionArgs f);
    in if args == [ ] then "<function>" else "<function, args: {${join ", " args}}>";

  show = margin: v:
    let inner = show (margin + "  "); in
    if lib.isFunction v then function v
    else {
      int = toString v;
      float = builtins.toJSON v;
      bool = lib.boolToString v;
      null = "null";
      path = toString v;
      string = text margin v;
      list = if v == [ ] then "[ ]" else block margin "[" "]" (map inner v);
      set =
        if allowPrettyValues && v ? __pretty && v ? val then v.__pretty v.val
        else if v == { } then "{ }"
        else if lib.isDerivation v then "<derivation ${v.name or "???"}>"
        else block margin "{" "}" (lib.mapAttrsToList (name: x: "${lib.strings.escapeNixIdentifier name} = ${inner x};") v);
    }.${builtins.typeOf v};
in
show indent
