{ lib }:
let
  settle = from: to: text: if lib.replaceStrings from to text == text then text else settle from to (lib.replaceStrings from to text);
  blank = c: builtins.elem c [ " " "\t" "\r" "\n" ];
  trim =
    text:
    let
      last = builtins.stringLength text - 1;
    in
    if last < 0 then text
    else if blank (builtins.substring 0 1 text) then trim (builtins.substring 1 last text)
    else if blank (builtins.substring last 1 text) then trim (builtins.substring 0 last text)
    else text;
in
{
  inherit trim;
  oneline = text: lib.replaceStrings [ "\n" ] [ " " ] (settle [ " \n" "\n " ] [ "\n" "\n" ] text);
  quote = lib.escapeShellArg;
  label = text: builtins.head (builtins.match "${lib.escapeRegex builtins.storeDir}/.{32}-(.*)" text);
}
