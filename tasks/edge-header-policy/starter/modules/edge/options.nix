{ lib, ... }:
let
  inherit (lib) types;
  optional = type: default: lib.mkOption { inherit type default; };
  records = options: optional (types.attrsOf (types.submodule { inherit options; })) { };
  text = optional (types.nullOr types.str) null;
  flag = optional types.bool false;
  names = optional (types.listOf types.str) [ ];
  headers = types.attrsOf (types.nullOr (types.either types.nonEmptyStr (types.enum [ false ])));
in
{
  options.edge = {
    catalogue = records {
      edge = lib.mkOption { type = types.str; };
      aliases = names;
      formerly = names;
      plainHttp = flag;
      routes = records {
        proxy = text;
        files = text;
        redirect = text;
        singlePage = flag;
        websockets = flag;
        passwordFile = text;
        headers = optional (types.attrsOf (types.strMatching ''[^"$\]+'')) { };
      };
    };
    policy = {
      everywhere = optional headers { };
      sites = records {
        headers = optional headers { };
        paths = optional (types.attrsOf headers) { };
      };
    };
  };
}
