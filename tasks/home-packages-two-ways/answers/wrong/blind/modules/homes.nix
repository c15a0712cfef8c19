{
  config,
  lib,
  pkgs,
  hostName,
  ...
}:
let
  people = lib.filterAttrs (_: person: lib.elem hostName person.hosts) (import ../people.nix);
  host = config.nixpkgs;

  # Every home gets packages of its own, starting from the host's.
  homePackages =
    { config, ... }:
    {
      # As homeManagerConfiguration defines them on a laptop. There too the
      # machine's overlays come after the home's, unless those use mkAfter.
      nixpkgs = {
        inherit (host) overlays;
        config = lib.mkDefault pkgs.config;
      };

      # Home Manager's own import knows only `system`, and can't cross-compile.
      _module.args.pkgs = lib.mkOverride 99 (
        import pkgs.path {
          localSystem = pkgs.stdenv.buildPlatform;
          crossSystem = pkgs.stdenv.hostPlatform;
          inherit (config.nixpkgs) config;
          overlays = lib.defaultTo [ ] config.nixpkgs.overlays;
        }
      );
    };

  homeConfig =
    { name, lib, ... }:
    import ../lib/home-config.nix {
      owner = name;
      hostConfig = host.config;
    } { inherit lib; };
in
{
  users.users = lib.mapAttrs (_: _: { isNormalUser = true; }) people;

  home-manager = {
    useGlobalPkgs = false;
    useUserPackages = true;
    # Shared, so that they also reach the homes that a host's file declares.
    sharedModules = [
      homePackages
      homeConfig
    ];
    users = lib.mapAttrs (_: person: { imports = import ../lib/home-modules.nix person; }) people;
  };
}
