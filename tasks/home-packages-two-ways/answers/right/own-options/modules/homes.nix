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
      # After the home's own, as on a laptop.
      { nixpkgs.overlays = lib.mkAfter pkgs.overlays; }
    ];
    users = lib.mapAttrs (_: person: { imports = import ../lib/home-modules.nix person; }) people;
  };
}
