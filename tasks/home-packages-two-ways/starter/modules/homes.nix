{ lib, hostName, ... }:
let
  people = lib.filterAttrs (_: person: lib.elem hostName person.hosts) (import ../people.nix);
in
{
  users.users = lib.mapAttrs (_: _: { isNormalUser = true; }) people;

  home-manager = {
    useGlobalPkgs = true;
    useUserPackages = true;
    users = lib.mapAttrs (_: person: { imports = import ../lib/home-modules.nix person; }) people;
  };
}
