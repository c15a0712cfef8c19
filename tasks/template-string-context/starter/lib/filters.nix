{ lib }:
{
  trim = lib.trim;
  oneline = text: lib.concatStringsSep " " (builtins.filter builtins.isString (builtins.split " *\n *" text));
  quote = lib.escapeShellArg;
  label = builtins.substring (builtins.stringLength builtins.storeDir + 34) (-1);
}
