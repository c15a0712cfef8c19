{
  own ? { },
}:
let
  lib = import <nixpkgs/lib>;

  home =
    entry:
    let
      profile = import ./lib/profile.nix entry;
    in
    import <home-manager/modules> {
      pkgs = import <nixpkgs> {
        inherit (profile) system;
        config = { };
        overlays = [ ];
      };
      extraSpecialArgs = {
        inherit profile;
        teams = map (name: import (./teams + "/${name}.nix")) profile.teams;
      };
      configuration.imports = [
        ./modules
        own
      ];
    };
in
lib.mapAttrs (_: home) (import ./profiles.nix)
