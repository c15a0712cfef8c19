{
  lib,
  mkShellNoCC,
  nodejs,
  yarn,
  service,
  tools,
}:
let
  # `yarn run` and `yarn node` use the Node that runs yarn, whatever is on PATH.
  serviceYarn = yarn.override { inherit nodejs; };
in
mkShellNoCC {
  name = "${service.name}-shell";
  packages = [ nodejs ] ++ lib.attrValues tools ++ service.programs ++ lib.optional (service.manager == "yarn") serviceYarn;
  env.PORT = toString service.port;
}
