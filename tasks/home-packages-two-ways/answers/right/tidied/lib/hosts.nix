{ nixpkgs, home-manager, ... }:
let
  inherit (nixpkgs) lib;

  host =
    file: _:
    let
      name = lib.removeSuffix ".nix" file;
    in
    lib.nameValuePair name (
      lib.nixosSystem {
        specialArgs.hostName = name;
        modules = [
          home-manager.nixosModules.home-manager
          ../modules/base.nix
          ../modules/people.nix
          (../hosts + "/${file}")
        ];
      }
    );
in
lib.mapAttrs' host (builtins.readDir ../hosts)
