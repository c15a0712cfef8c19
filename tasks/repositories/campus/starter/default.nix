{
  nixpkgs ? <nixpkgs>,
  inventory ? import ./inventory,
}:
let
  lib = import (nixpkgs + "/lib");
in
builtins.mapAttrs (
  name: machine:
  import (nixpkgs + "/nixos/lib/eval-config.nix") {
    system = null;
    specialArgs.ip = import ./lib/ip.nix lib;
    modules = [
      ./modules/schema
      ./modules/base
      ./modules/net
      (./hosts + "/${name}.nix")
      {
        campus = inventory;
        networking.hostName = name;
        system.stateVersion = machine.installed;
      }
    ];
  }
) inventory.machines
