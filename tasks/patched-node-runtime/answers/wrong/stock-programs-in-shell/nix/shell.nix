{
  lib,
  pkgs,
  mkShellNoCC,
  nodejs,
  yarn,
  service,
  tools,
}:
mkShellNoCC {
  name = "${service.name}-shell";
  packages = [ nodejs ] ++ lib.attrValues tools ++ map (name: pkgs.${name}) service.programNames ++ lib.optional (service.manager == "yarn") (yarn.override { inherit nodejs; });
  env.PORT = toString service.port;
}
