lib:
let
  plain = lib.generators.mkValueStringDefault { };
  short = name: builtins.stringLength name == 1;
  dashed = name: (if short name then "-" else "--") + name;
  eachOption = f: options: builtins.concatLists (lib.mapAttrsToList f options);
in
rec {
  toCommandLine = formatOf: eachOption (name: given:
    let
      format = formatOf name;
      text = format.formatArg or plain;
      words = v:
        if v == null then [ ]
        else if builtins.isBool v && !format.explicitBool then lib.optional v format.option
        else if format.sep == null then [ format.option (text v) ]
        else [ (format.option + format.sep + text v) ];
    in
    if name == "" then throw "lib.cli.toCommandLine only accepts non-empty option names."
    else builtins.concatMap words (lib.toList given));
  toCommandLineGNU = { isLong ? (name: !short name), explicitBool ? false, formatArg ? plain }:
    toCommandLine (name: { inherit explicitBool formatArg; } // (
      if isLong name then { option = "--${name}"; sep = "="; } else { option = "-${name}"; sep = ""; }));
  toCommandLineShell = formatOf: options: lib.escapeShellArgs (toCommandLine formatOf options);
  toCommandLineShellGNU = style: options: lib.escapeShellArgs (toCommandLineGNU style options);

  toGNUCommandLine =
    { mkOptionName ? dashed
    , optionValueSeparator ? null
    , mkBool ? (name: on: lib.optional on (mkOptionName name))
    , mkList ? (name: builtins.concatMap (mkOption name))
    , mkOption ? (name: v:
        let pair = [ (mkOptionName name) (plain v) ];
        in lib.optionals (v != null) (if optionValueSeparator == null then pair else [ (lib.join optionValueSeparator pair) ]))
    }:
    eachOption (name: v: (if builtins.isBool v then mkBool else if builtins.isList v then mkList else mkOption) name v);
  toGNUCommandLineShell = style: options: lib.escapeShellArgs (toGNUCommandLine style options);
}
