{
  lib,
  mkShellNoCC,
  nodejs,
  yarn,
  jq,
  service,
  tools,
}:
mkShellNoCC {
  name = "${service.name}-shell";
  packages = [ nodejs jq ] ++ lib.attrValues tools ++ lib.optional (service.manager == "yarn") yarn;
  env.PORT = toString service.port;
}
