# Types around one element type.
lib:
let
  inherit (builtins) mapAttrs;
  inherit (lib) types mergeDefinitions;
  phrase = types.optionDescriptionPhrase (class: class == "noun" || class == "composite");

  # `rebuild` makes the same container around another element; `step` is its share of an option's path.
  around = { elemType, rebuild, step ? [ ] }: fields: lib.mkOptionType ({
    descriptionClass = "composite";
    nestedTypes = { inherit elemType; };
    inherit (elemType) getSubModules;
    getSubOptions = prefix: elemType.getSubOptions (prefix ++ step);
    substSubModules = modules: rebuild (elemType.substSubModules modules);
    functor = {
      inherit (fields) name;
      type = payload: rebuild payload.elemType;
      payload = { inherit elemType; };
      binOp = a: b: lib.mapNullable (both: { elemType = both; }) (a.elemType.typeMerge b.elemType.functor);
    };
  } // fields);
in
rec {
  listOf = elemType: around { inherit elemType; rebuild = listOf; step = [ "*" ]; } {
    name = "listOf";
    description = "list of ${phrase elemType}";
    check = builtins.isList;
    emptyValue.value = [ ];
    merge = loc: defs:
      let
        entries = n: def: lib.imap1 (m: value:
          mergeDefinitions (loc ++ [ "[definition ${toString n}-entry ${toString m}]" ]) elemType [ { inherit (def) file; inherit value; } ]) def.value;
      in map (e: e.mergedValue) (builtins.filter (e: e.isDefined) (builtins.concatLists (lib.imap1 entries defs)));
  };
  nonEmptyListOf = elemType: types.addCheck (listOf elemType) (xs: xs != [ ]) // {
    description = "non-empty (list of ${phrase elemType})";
    emptyValue = { };
    substSubModules = modules: nonEmptyListOf (elemType.substSubModules modules);
  };

  attrsWith = { elemType, lazy ? false, placeholder ? "name" }:
    around { inherit elemType; rebuild = t: attrsWith { inherit lazy placeholder; elemType = t; }; step = [ "<${placeholder}>" ]; } {
      name = if lazy then "lazyAttrsOf" else "attrsOf";
      description = "${lib.optionalString lazy "lazy "}attribute set of ${phrase elemType}";
      check = builtins.isAttrs;
      emptyValue.value = { };
      merge = loc: defs:
        let
          members = builtins.zipAttrsWith (name: mergeDefinitions (loc ++ [ name ]) elemType)
            (map (def: mapAttrs (_: value: { inherit (def) file; inherit value; }) def.value) defs);
        in mapAttrs (_: m: m.mergedValue) (if lazy then members else lib.filterAttrs (_: m: m.isDefined) members);
    };
  attrsOf = elemType: attrsWith { inherit elemType; };
  lazyAttrsOf = elemType: attrsWith { inherit elemType; lazy = true; };

  nullOr = elemType: around { inherit elemType; rebuild = nullOr; } {
    name = "nullOr";
    description = "null or ${types.optionDescriptionPhrase (class: class == "noun" || class == "conjunction") elemType}";
    descriptionClass = "conjunction";
    check = x: x == null || elemType.check x;
    emptyValue.value = null;
    merge = loc: defs:
      let nulls = lib.count (def: def.value == null) defs; in
      if nulls == 0 then elemType.merge loc defs
      else if nulls == builtins.length defs then null
      else throw "The option `${lib.showOption loc}` is defined both null and not null, in ${lib.showFiles (lib.getFiles defs)}.";
  };

  unique = { message }: elemType: around { inherit elemType; rebuild = unique { inherit message; }; } {
    name = "unique";
    inherit (elemType) description descriptionClass check emptyValue;
    merge = lib.mergeUniqueOption { inherit message; inherit (elemType) merge; };
  };
  uniq = unique { message = ""; };

  functionTo = elemType: around { inherit elemType; rebuild = functionTo; step = [ "<function body>" ]; } {
    name = "functionTo";
    description = "function that evaluates to a(n) ${phrase elemType}";
    check = lib.isFunction;
    merge = loc: defs: lib.setFunctionArgs
      (x: (mergeDefinitions (loc ++ [ "<function body>" ]) elemType (map (def: { inherit (def) file; value = def.value x; }) defs)).mergedValue)
      (builtins.zipAttrsWith (_: builtins.all lib.id) (map (def: lib.functionArgs def.value) defs));
  };

  coercedTo = coercedType: convert: finalType:
    let bare = types.optionDescriptionPhrase (class: class == "noun"); in
    around { elemType = finalType; rebuild = coercedTo coercedType convert; } {
      name = "coercedTo";
      description = "${bare finalType} or ${bare coercedType} convertible to it";
      descriptionClass = null;
      nestedTypes = { inherit coercedType finalType; };
      inherit (finalType) emptyValue;
      typeMerge = _: null;
      check = x: coercedType.check x && finalType.check (convert x) || finalType.check x;
      merge = loc: defs: finalType.merge loc (map (def: if coercedType.check def.value then def // { value = convert def.value; } else def) defs);
    };
}
