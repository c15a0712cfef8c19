{ lib }:
values: template:
let
  filters = import ./filters.nix { inherit lib; };
  pieces = pattern: text: builtins.filter builtins.isString (builtins.split pattern text);
  lookUp = name: values.${name} or (throw "render: there is no value ${name}");
  filterNamed = name: filters.${name} or (throw "render: there is no filter ${name}");
  # Interpolation copies a path to the store; toString would point into the checkout.
  toText = item: if lib.isStringLike item then "${item}" else toString item;

  insert =
    tag:
    let
      words = map lib.trim (pieces "[|]" tag);
      chain = map filterNamed (lib.tail words);
      show = item: lib.pipe (toText item) chain;
    in
    builtins.deepSeq chain (lib.concatMapStringsSep " " show (lib.toList (lookUp (lib.head words))));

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
      lib.optional (tested != false && tested != null && tested != "") (fill (lib.last condition));

  lines = pieces "\n" (builtins.unsafeDiscardStringContext template);
  body = lib.concatStringsSep "\n" (lib.concatMap renderLine lines);

  # The extra line break makes a run at the very start look like any other.
  squeezed = lib.removePrefix "\n" (lib.concatStringsSep "\n\n" (pieces "\n\n\n+" ("\n" + body)));
in
# Splitting drops dependencies, so restore the template's and the inserted values'.
lib.addContextFrom template (lib.addContextFrom body squeezed)
