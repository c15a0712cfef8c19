# pkgs.formats: an option type and a file writer for each format. The files mean what the real ones mean, in another layout.
lib: pkgs:
let
  inherit (lib) types generators;
  format = type: render: { inherit type; generate = name: value: pkgs.writeText name (render value); };
  asJSON = value: builtins.toJSON value + "\n";

  tomlKey = key: if builtins.match "[A-Za-z0-9_-]+" key != null then key else builtins.toJSON key;
  isTable = v: builtins.isAttrs v && !lib.isStringLike v;
  tomlPair = key: v: "${tomlKey key} = ${tomlValue v}";
  tomlValue = v:
    if v == null then throw "TOML has no null"
    else if builtins.isList v then "[${lib.concatMapStringsSep ", " tomlValue v}]"
    else if isTable v then "{${lib.concatMapAttrsStringSep ", " tomlPair v}}"
    else builtins.toJSON v;
  tomlTable = path: table:
    lib.concatLines (lib.optional (path != [ ]) "[${lib.concatMapStringsSep "." tomlKey path}]"
      ++ lib.mapAttrsToList tomlPair (lib.filterAttrs (_: v: !isTable v) table))
    + lib.concatMapAttrsStringSep "" (key: tomlTable (path ++ [ key ])) (lib.filterAttrs (_: isTable) table);

  atom = types.nullOr (types.oneOf [ types.bool types.int types.float types.str ]) // { description = "atom (null, bool, int, float or string)"; };
  lineFormat = { listsAsDuplicateKeys ? false, listToValue ? null, ... }@style: {
    type = types.attrsOf (
      if listsAsDuplicateKeys || listToValue != null then types.coercedTo atom lib.singleton (types.listOf atom) else atom);
    prepare = builtins.mapAttrs (_: v: if listToValue != null && builtins.isList v then listToValue v else v);
    style = removeAttrs style [ "listToValue" ];
  };
in
{
  formats = import ../../lib/lacks.nix "pkgs.formats." [ "elixirConf" "hocon" "javaProperties" "libconfig" "lua" "php" "pythonVars" "xml" "systemd" "gitIni" "iniWithGlobalSection" ] // {
    json = { }: format types.json asJSON;
    yaml = { }: format (types.serializableValueWith { typeName = "YAML 1.1"; }) asJSON;
    toml = { }: format types.toml (tomlTable [ ]);
    keyValue = style: let f = lineFormat style; in format f.type (value: generators.toKeyValue f.style (f.prepare value));
    ini = style: let f = lineFormat style; in
      format (types.attrsOf f.type) (value: generators.toINI f.style (builtins.mapAttrs (_: f.prepare) value));
  };
}
