{
  nixpkgs ? <nixpkgs>,
  roster ? import ./roster.nix,
}:
builtins.mapAttrs (
  name: _:
  let
    own = ./hosts + "/${name}.nix";
  in
  import (nixpkgs + "/nixos/lib/eval-config.nix") {
    system = null;
    modules = [
      ./modules/base.nix
      ./modules/machine.nix
      ./modules/roster.nix
      ./modules/accounts.nix
      ./modules/grants.nix
      ./modules/mounts.nix
      ./modules/helpers
      (if builtins.pathExists own then own else { })
      {
        inherit roster;
        networking.hostName = name;
        system.stateVersion = "25.11";
      }
    ];
  }
) roster.hosts
