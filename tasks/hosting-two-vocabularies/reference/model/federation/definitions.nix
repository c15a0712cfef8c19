# Working on a definition without deciding its conditions, which may well read `config`.
{ lib }:
rec {
  # Applies `f` to what lies under mkIf, mkMerge, mkOverride and mkOrder.
  through =
    f: value:
    if value._type or null == "merge" then
      value // { contents = map (through f) value.contents; }
    else if value ? _type && value ? content then
      value // { content = through f value.content; }
    else
      f value;

  # A set's definition as plain sets, with its conditions and priorities moved onto their attributes.
  spread =
    value:
    if value._type or null == "merge" then
      lib.concatMap spread value.contents
    else if lib.elem (value._type or null) [ "if" "override" ] then
      map (lib.mapAttrs (_: content: value // { inherit content; })) (spread value.content)
    else if lib.isAttrs value then
      [ value ]
    else
      [ { "not a set" = value; } ];

  # Several sets as one. A site that is given as two modules would have its lists in the other order.
  joined = lib.zipAttrsWith (_: values: if lib.length values == 1 then lib.head values else lib.mkMerge values);
}
