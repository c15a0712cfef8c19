# Shorthands for the stand-in's own option declarations, which carry no documentation.
lib:
let inherit (lib) types; in
rec {
  required = type: lib.mkOption { inherit type; };
  option = type: default: lib.mkOption { inherit type default; };
  flag = option types.bool;
  maybe = type: option (types.nullOr type) null;
  list = type: option (types.listOf type) [ ];
  set = type: option (types.attrsOf type) { };
  record = options: types.submodule { inherit options; };
  strings = list types.str;
  lines = option types.lines "";
  each = names: declaration: lib.genAttrs names (_: declaration);
}
