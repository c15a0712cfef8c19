{ lib }:
values: template:
let
  filters = import ./filters.nix { inherit lib; };
  pieces = pattern: text: builtins.filter builtins.isString (builtins.split pattern text);
  lookUp = name: values.${name} or (throw "render: there is no value ${name}");
  applyFilter = text: name: (filters.${name} or (throw "render: there is no filter ${name}")) text;

  insert =
    tag:
    let
      words = map lib.trim (pieces "[|]" tag);
      asText = item: if builtins.isInt item then toString item else "${item}";
      show = item: lib.foldl' applyFilter (asText item) (lib.tail words);
    in
    lib.concatMapStringsSep " " show (lib.toList (lookUp (lib.head words)));

  fill =
    line:
    lib.concatMapStrings (part: if builtins.isList part then insert (lib.head part) else part) (
      builtins.split "[{][{]([^{}]*)[}][}]" line
    );

  renderLine =
    line:
    let
      condition = builtins.match "[{][{][?] *([^ {}]+) *[}][}](.*)" line;
      tested = lookUp (lib.head condition);
    in
    if lib.hasPrefix "##" line then
      [ ]
    else if condition == null then
      [ (fill line) ]
    else
      lib.optional (tested != false && tested != null) (fill (lib.last condition));

  body = lib.concatStringsSep "\n" (lib.concatMap renderLine (pieces "\n" template));
in
lib.addContextFrom (template + body) body
