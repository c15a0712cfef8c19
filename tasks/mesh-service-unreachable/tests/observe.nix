{
  repo,
  lib,
  kit,
  system,
}:
let
  here.nixpkgs.hostPlatform = lib.mkForce system;
  hosts = lib.mapAttrs (_: host: (host.extendModules { modules = [ here ]; }).config) (import repo);
in
{
  host = name: kit.systemFiles hosts.${name};
  fqdn = name: hosts.${name}.networking.fqdn;
}
