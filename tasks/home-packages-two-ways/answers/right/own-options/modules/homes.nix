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
    useGlobalPkgs = true;
    useUserPackages = true;
    sharedModules = [
      (import ../lib/home-packages.nix pkgs)
      (
        {
          disabledModules = [ "misc/nixpkgs-disabled.nix" ];
          options.nixpkgs = {
            overlays = lib.mkOption { type = lib.types.listOf lib.types.raw; };
            config = lib.mkOption {
              default = { };
              type = lib.mkOptionType {
                name = "nixpkgs-config";
                merge = _: lib.foldl' (all: def: lib.recursiveUpdate all (lib.toFunction def.value { inherit pkgs; })) { };
              };
            };
          };
        }
      )
      # As on a laptop: after the home's own, except those that ask to be late.
      { nixpkgs.overlays = lib.mkOrder 1001 pkgs.overlays; }
    ];
    users = lib.mapAttrs (_: person: { imports = import ../lib/home-modules.nix person; }) people;
  };
}
