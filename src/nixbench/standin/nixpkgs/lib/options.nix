lib:
let
  inherit (builtins) all head length isString isList;
  inherit (lib) optionalAttrs;
  literal = _type: text: if isString text then { inherit _type text; } else throw "${_type} expects a string.";
  priorityHint = "Use `lib.mkForce value` or `lib.mkDefault value` to change the priority on any of these definitions.";
in
rec {
  isOption = x: x._type or null == "option";
  mkOption =
    { default ? null, defaultText ? null, example ? null, description ? null, relatedPackages ? null
    , type ? null, apply ? null, internal ? null, visible ? null, readOnly ? null
    }@fields: fields // { _type = "option"; };
  mkEnableOption = what: mkOption {
    type = lib.types.bool;
    default = false;
    example = true;
    description = "Whether to enable ${what}.";
  };
  mkPackageOption = pkgs: name:
    { nullable ? false, default ? name, example ? null, extraDescription ? "", pkgsText ? "pkgs" }:
    let
      path = lib.toList default;
      spell = p: "${pkgsText}.${lib.showAttrPath p}";
    in mkOption ({
      type = if nullable then lib.types.nullOr lib.types.package else lib.types.package;
      description = "The ${lib.last (lib.toList name)} package to use.${lib.optionalString (extraDescription != "") " "}${extraDescription}";
    } // (if default == null then optionalAttrs nullable { default = null; } else {
      default = lib.attrByPath path (throw "${lib.showAttrPath path} cannot be found in ${pkgsText}") pkgs;
      defaultText = literalExpression (spell path);
    }) // optionalAttrs (example != null) {
      example = literalExpression (if isList example then spell example else example);
    });
  literalExpression = literal "literalExpression";
  literalMD = literal "literalMD";

  getValues = map (def: def.value);
  getFiles = map (def: def.file);
  unknownModule = "<unknown-file>";
  showFiles = lib.concatMapStringsSep " and " (file: "`${file}'");
  showOption = lib.concatMapStringsSep "." (part:
    if builtins.match "\\*|<.*>" part != null then part else lib.strings.escapeNixIdentifier part);
  showDefs = lib.concatMapStrings (def:
    let
      shallow = left: v:
        if lib.isDerivation v || lib.isFunction v then v
        else if isList v then (if left == 0 then "..." else map (shallow (left - 1)) v)
        else if builtins.isAttrs v then (if left == 0 then "..." else builtins.mapAttrs (_: shallow (left - 1)) v)
        else v;
      shown = builtins.tryEval (lib.generators.toPretty { } (shallow 5 def.value));
      lines = lib.splitString "\n" shown.value;
      value =
        if !shown.success then "" else if length lines == 1 then ": ${shown.value}"
        else ":" + lib.concatMapStrings (line: "\n    ${line}") (lib.take 5 lines ++ lib.optional (length lines > 5) "...");
    in "\n- In `${def.file}'${value}");

  mergeUniqueOption = { message, merge ? (_: defs: (head defs).value) }: loc: defs:
    if length defs == 1 then merge loc defs
    else throw "The option `${showOption loc}' is defined multiple times while it's expected to be unique.\n${message}\nDefinition values:${showDefs defs}\n${priorityHint}";
  mergeOneOption = mergeUniqueOption { message = ""; };
  mergeEqualOption = loc: defs:
    let first = head defs; other = lib.findFirst (def: def.value != first.value) null (builtins.tail defs);
    in if other == null then first.value
       else throw "The option `${showOption loc}' has conflicting definition values:${showDefs [ first other ]}\n${priorityHint}";
  mergeDefaultOption = loc: defs:
    let values = getValues defs; are = test: all test values; in
    if length values == 1 then head values
    else if are lib.isFunction then x: mergeDefaultOption loc (map (def: def // { value = def.value x; }) defs)
    else if are isList then builtins.concatLists values
    else if are builtins.isAttrs then lib.mergeAttrsList values
    else if are builtins.isBool then builtins.elem true values
    else if are isString then lib.concatStrings values
    else if are (v: builtins.isInt v && v == head values) then head values
    else throw "Cannot merge definitions of `${showOption loc}'. Definition values:${showDefs defs}";
}
