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
      # As on a laptop: after the home's own, except those that ask to be late.
      { nixpkgs.overlays = lib.mkBefore pkgs.overlays; }
    ];
    users = lib.mapAttrs (_: person: { imports = import ../lib/home-modules.nix person; }) people;
  };
}
