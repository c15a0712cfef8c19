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
  # The tools come last: if one is also a program of the service, the service has to find the patched one.
  packages = [ nodejs ] ++ lib.optional (service.manager == "yarn") yarn ++ service.programs ++ lib.attrValues tools;
  env.PORT = toString service.port;
}
