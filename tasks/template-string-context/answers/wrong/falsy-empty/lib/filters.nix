{ lib }:
let
  # Regular expressions drop a string's dependencies, so put them back.
  keepingContext = filter: text: lib.addContextFrom text (filter text);
in
{
  trim = keepingContext lib.trim;
  oneline = keepingContext (
    text: lib.concatStringsSep " " (builtins.filter builtins.isString (builtins.split " *\n *" text))
  );
  quote = keepingContext lib.escapeShellArg;
  label =
    text:
    builtins.substring (builtins.stringLength builtins.storeDir + 34) (-1) (builtins.unsafeDiscardStringContext text);
}
