# One option, from its declarations and definitions (both lists of { file, value }).
lib: gapsInside: loc: decls: defs:
let
  name = lib.showOption loc;

  absorb = known: { file, value }:
    let
      twice = field: known ? ${field} && value ? ${field};
      type = known.type.typeMerge value.type.functor;
    in
    if builtins.any twice [ "default" "example" "description" "apply" ] || twice "type" && type == null
    then throw "The option `${name}' in `${file}' is already declared in ${lib.showFiles known.declarations}."
    else value // known // { declarations = known.declarations ++ [ file ]; } // lib.optionalAttrs (twice "type") { inherit type; };
  declared = builtins.foldl' absorb { inherit loc; declarations = [ ]; } decls;

  # A submodule's parts are labelled with the file that declared them, for error messages.
  parts = builtins.concatMap
    (decl: map (lib.setDefaultModuleLocation decl.file) (lib.defaultTo [ ] (decl.value.type.getSubModules or null)))
    (lib.reverseList decls);
  type =
    if !declared ? type then lib.types.unspecified
    else if !lib.isOptionType declared.type then throw "The option `${name}' has a `type` that is not an option type."
    else if declared.type.getSubModules == null then declared.type
    else declared.type.substSubModules (parts ++ gapsInside loc);

  candidates = lib.optional (declared ? default) {
    file = builtins.head declared.declarations;
    value = lib.mkOptionDefault declared.default;
  } ++ defs;
  merged =
    if declared.readOnly or false && builtins.length candidates > 1
    then throw "The option `${name}' is read-only, but it's set multiple times. Definition values:${lib.options.showDefs candidates}"
    else lib.mergeDefinitions loc type candidates;
in
declared // {
  inherit type;
  inherit (merged) isDefined;
  inherit (merged.defsFinal') highestPrio;
  value = builtins.addErrorContext "while evaluating the option `${name}':" ((declared.apply or lib.id) merged.mergedValue);
  definitions = lib.getValues merged.defsFinal;
  files = lib.getFiles merged.defsFinal;
  definitionsWithLocations = merged.defsFinal;
  __toString = _: name;
}
