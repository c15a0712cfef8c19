# Types that offer alternatives.
lib:
let
  inherit (builtins) all head length;
  inherit (lib) mkOptionType types;
in
rec {
  enum = values:
    let
      show = v: if builtins.isString v then ''"${v}"'' else if builtins.isInt v || builtins.isBool v then builtins.toJSON v else "<${builtins.typeOf v}>";
    in mkOptionType {
      name = "enum";
      description =
        if values == [ ] then "impossible (empty enum)"
        else if length values == 1 then "value ${show (head values)} (singular enum)"
        else "one of ${lib.concatMapStringsSep ", " show values}";
      descriptionClass = if length values < 2 then "noun" else "conjunction";
      check = x: builtins.elem x values;
      merge = lib.mergeEqualOption;
      functor = {
        name = "enum";
        type = payload: enum payload.values;
        payload = { inherit values; };
        binOp = a: b: { values = lib.unique (a.values ++ b.values); };
      };
    };

  either = left: right:
    let
      phrase = classes: types.optionDescriptionPhrase (class: builtins.elem class ([ "noun" "conjunction" ] ++ classes));
      description =
        if left.descriptionClass or null == "nonRestrictiveClause" then "${left.description}, or ${phrase [ ] right}"
        else "${phrase [ ] left} or ${phrase [ "composite" ] right}";
    in mkOptionType {
      name = "either";
      inherit description;
      descriptionClass = "conjunction";
      nestedTypes = { inherit left right; };
      check = x: left.check x || right.check x;
      merge = loc: defs:
        let side = lib.findFirst (type: all (def: type.check def.value) defs) null [ left right ];
        in if side != null then side.merge loc defs
           else throw "A definition for option `${lib.showOption loc}' is not of type `${description}'. Definition values:${lib.options.showDefs defs}";
      functor = {
        name = "either";
        type = payload: either payload.left payload.right;
        payload = { inherit left right; };
        binOp = a: b:
          let sides = builtins.mapAttrs (side: type: type.typeMerge b.${side}.functor) a;
          in if sides.left == null || sides.right == null then null else sides;
      };
    };
  oneOf = choices: builtins.foldl' either (head choices) (builtins.tail choices);

  serializableValueWith = { typeName, nullable ? true }:
    let
      plain = oneOf (with types; [ bool int float str path (attrsOf value) (listOf value) ]);
      value = (if nullable then types.nullOr plain else plain) // { description = "${typeName} value"; };
    in value;
  json = serializableValueWith { typeName = "JSON"; };
  toml = serializableValueWith { typeName = "TOML"; nullable = false; };
}
