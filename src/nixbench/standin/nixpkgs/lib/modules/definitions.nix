# lib.mergeDefinitions: from one option's definitions to its value.
lib: loc: type: defs:
let
  inherit (lib) showOption;
  active = builtins.concatMap (def:
    map (value: if value._type or "" == "definition" then value else { inherit (def) file; inherit value; })
      (builtins.addErrorContext "while evaluating definitions from `${def.file}':" (lib.dischargeProperties def.value))) defs;
  winners = lib.modules.filterOverrides' active;
  ordered = builtins.any (def: def.value._type or "" == "order") winners.values;
  defsFinal = if ordered then lib.sortProperties winners.values else winners.values;
  misfits = builtins.filter (def: !type.check def.value) defsFinal;
  isDefined = defsFinal != [ ];
  mergedValue =
    if !isDefined then type.emptyValue.value or (throw "The option `${showOption loc}' was accessed but has no value defined. Try setting the option.")
    else if misfits == [ ] then type.merge loc defsFinal
    else throw "A definition for option `${showOption loc}' is not of type `${type.description}'. Definition values:${lib.options.showDefs misfits}";
in
{
  inherit defsFinal isDefined mergedValue;
  defsFinal' = { values = defsFinal; inherit (winners) highestPrio; };
  optionalValue = lib.optionalAttrs isDefined { value = mergedValue; };
}
