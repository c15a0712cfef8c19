{
  lib,
  pkgs,
  hostName,
  ...
}:
let
  people = lib.filterAttrs (_: person: lib.elem hostName person.hosts) (import ../people.nix);
in
{
  users.users = lib.mapAttrs (_: _: { isNormalUser = true; }) people;

  home-manager = {
    useUserPackages = true;
    sharedModules = [
      (import ../lib/home-packages.nix pkgs)
      # After the home's own, as on a laptop.
      { nixpkgs.overlays = lib.mkAfter pkgs.overlays; }
    ];
    users = lib.mapAttrs (_: person: { imports = import ../lib/home-modules.nix person; }) people;
  };
}
