{
  config,
  lib,
  pkgs,
  hostName,
  ...
}:
let
  people = lib.filterAttrs (_: person: lib.elem hostName person.hosts) (import ../people.nix);

  # Each home has its own nixpkgs: the host's, with the home's overlays, config and licences.
  homePackages =
    { name, ... }:
    {
      imports = [
        (import ../lib/home-licences.nix {
          inherit name;
          withMachine = import ../lib/merge-config.nix lib config.nixpkgs.config;
        })
      ];

      # Home Manager calls nixpkgs with all of `nixpkgs.*` that isn't null. By itself it gives only `system`,
      # which would have the homes of a cross-compiled host built natively.
      options.nixpkgs = {
        system = lib.mkOption { apply = _: null; };
        localSystem = platform pkgs.stdenv.buildPlatform;
        crossSystem = platform pkgs.stdenv.hostPlatform;
      };

      config = {
        _module.args.pkgsPath = pkgs.path;
        # As on a laptop, the machine's overlays come after the home's, but before those with mkAfter.
        nixpkgs.overlays = lib.mkOrder (lib.modules.defaultOrderPriority + 1) pkgs.overlays;
      };
    };

  platform =
    default:
    lib.mkOption {
      type = lib.types.raw;
      inherit default;
      internal = true;
      readOnly = true;
    };
in
{
  users.users = lib.mapAttrs (_: _: { isNormalUser = true; }) people;

  home-manager = {
    useGlobalPkgs = false;
    useUserPackages = true;
    sharedModules = [ homePackages ];
    users = lib.mapAttrs (_: person: { imports = import ../lib/home-modules.nix person; }) people;
  };
}
