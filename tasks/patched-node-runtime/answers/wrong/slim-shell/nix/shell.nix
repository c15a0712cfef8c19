{
  lib,
  mkShellNoCC,
  nodejs-slim,
  yarn,
  service,
  tools,
}:
mkShellNoCC {
  name = "${service.name}-shell";
  packages = [ nodejs-slim ] ++ lib.attrValues tools ++ service.programs ++ lib.optional (service.manager == "yarn") (yarn.override { nodejs = nodejs-slim; });
  env.PORT = toString service.port;
}
