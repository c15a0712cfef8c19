{
  lib,
  mkShellNoCC,
  nodejs,
  yarn,
  service,
  tools,
}:
mkShellNoCC {
  name = "${service.name}-shell";
  packages = [ nodejs ] ++ lib.attrValues tools ++ service.programs ++ lib.optional (service.manager == "yarn") (yarn.override { inherit nodejs; });
  env.PORT = toString service.port;
}
