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
  names = name: with hosts.${name}.networking; [ hostName domain fqdn ];
  # The repository's own units, and the targets that it may order them through.
  units =
    name:
    lib.mapAttrs (_: unit: toString unit.text) (
      lib.filterAttrs (unit: _: builtins.match ".*(mesh|spool|worker).*|network.*[.]target" unit != null) hosts.${name}.systemd.units
    );
}
