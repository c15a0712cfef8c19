# What every option type is made of.
lib: rec {
  isType = kind: x: x._type or "" == kind;
  setType = _type: x: x // { inherit _type; };
  isOptionType = isType "option-type";

  defaultFunctor = name: { inherit name; type = lib.types.${name} or null; payload = null; binOp = _: _: null; };
  defaultTypeMerge = ours: theirs:
    let payload = ours.binOp ours.payload theirs.payload; in
    if ours.name != theirs.name then null
    else if ours.payload == null then ours.type
    else if payload == null then null
    else ours.type payload;
  mergeTypes = a: b:
    let merged = a.typeMerge b.functor; in if merged == null then setType "merge-error" { error = "Cannot merge types"; } else merged;

  mkOptionType =
    { name, description ? null, descriptionClass ? null, check ? (_: true), merge ? lib.mergeDefaultOption
    , emptyValue ? { }, getSubOptions ? (_: { }), getSubModules ? null, substSubModules ? (_: null)
    , functor ? defaultFunctor name, typeMerge ? defaultTypeMerge functor, deprecationMessage ? null, nestedTypes ? { }
    }: {
      _type = "option-type";
      description = lib.defaultTo name description;
      inherit name descriptionClass check merge emptyValue getSubOptions getSubModules substSubModules
        functor typeMerge deprecationMessage nestedTypes;
    };
  optionDescriptionPhrase = bare: type:
    if bare (type.descriptionClass or null) then type.description else "(${type.description})";
  addCheck = type: test: type // { check = x: type.check x && test x; };
}
