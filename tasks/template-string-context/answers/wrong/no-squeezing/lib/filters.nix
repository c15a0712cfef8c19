{ lib }:
let
  # `match` and `split` give strings without context.
  keeping = filter: text: lib.addContextFrom text (filter text);
in
{
  trim = keeping lib.trim;
  oneline = keeping (
    text: lib.concatStringsSep " " (builtins.filter builtins.isString (builtins.split " *\n *" text))
  );
  quote = lib.escapeShellArg;
  label =
    text:
    builtins.substring (builtins.stringLength builtins.storeDir + 34) (-1) (
      builtins.unsafeDiscardStringContext text
    );
}
