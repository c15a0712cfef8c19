# Types whose values are modules.
lib:
let
  inherit (lib) mkOptionType setDefaultModuleLocation;
  isModule = x: builtins.isAttrs x || lib.isFunction x || lib.types.path.check x;
in
rec {
  submodule = modules: submoduleWith { modules = lib.toList modules; shorthandOnlyDefinesConfig = true; };

  submoduleWith = { modules, specialArgs ? { }, shorthandOnlyDefinesConfig ? false, description ? null, class ? null }:
    let
      settings = { inherit modules specialArgs shorthandOnlyDefinesConfig description class; };
      evaluate = prefix: more: lib.evalModules {
        inherit class specialArgs prefix;
        modules = [ { _module.args.name = lib.mkOptionDefault "‹name›"; } ] ++ modules ++ more;
      };
      bare = evaluate [ ] [ { _module.check = lib.mkForce false; } ];
      inherit (bare._module) freeformType;
      asModule = { file, value, ... }:
        if builtins.isAttrs value && shorthandOnlyDefinesConfig == true then { _file = file; config = value; }
        else setDefaultModuleLocation file value;
      combine = a: b: builtins.mapAttrs (field: ours:
        let theirs = b.${field}; in
        if field == "modules" then ours ++ theirs
        else if field == "specialArgs" then lib.attrsets.unionOfDisjoint ours theirs
        else if ours == null then theirs
        else if theirs == null || ours == theirs then ours
        else throw "A submoduleWith option is declared multiple times with conflicting ${field} values") a;
    in mkOptionType {
      name = "submodule";
      description = lib.defaultTo (
        if freeformType == null then "submodule"
        else "open submodule of ${lib.types.optionDescriptionPhrase (c: c == "noun" || c == "composite") freeformType}") description;
      check = isModule;
      merge = loc: defs: (evaluate loc ([ { _module.args.name = lib.last loc; } ] ++ map asModule defs)).config;
      emptyValue.value = (evaluate [ ] [ ]).config;
      getSubOptions = prefix: (bare.extendModules { inherit prefix; }).options;
      getSubModules = modules;
      substSubModules = others: submoduleWith (settings // { modules = others; });
      nestedTypes = lib.optionalAttrs (freeformType != null) { inherit freeformType; };
      functor = { name = "submodule"; type = submoduleWith; payload = settings; binOp = combine; };
    };

  deferredModule = deferredModuleWith { };
  deferredModuleWith = { staticModules ? [ ] }: mkOptionType {
    name = "deferredModule";
    description = "module";
    descriptionClass = "noun";
    check = isModule;
    merge = loc: defs: {
      imports = staticModules ++ map (def: setDefaultModuleLocation "${def.file}, via option ${lib.showOption loc}" def.value) defs;
    };
    inherit (submoduleWith { modules = staticModules; }) getSubOptions getSubModules;
    substSubModules = others: deferredModuleWith { staticModules = others; };
    functor = {
      name = "deferredModuleWith";
      type = deferredModuleWith;
      payload = { inherit staticModules; };
      binOp = a: b: { staticModules = a.staticModules ++ b.staticModules; };
    };
  };
}
