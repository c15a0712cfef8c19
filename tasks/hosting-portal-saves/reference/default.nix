{
  nixpkgs ? <nixpkgs>,
  # A folder laid out as docs/inventory.md says.
  inventory ? ./inventory,
  # What the generated files are written with, and what members' files get as `pkgs`.
  pkgs ? import nixpkgs {
    system = "x86_64-linux";
    config = { };
    overlays = [ ];
  },
}:
let
  lib = import (nixpkgs + "/lib");
  hedge = import ./lib { inherit lib; };
  fleet = import ./fleet.nix;

  given = {
    inherit
      lib
      pkgs
      hedge
      fleet
      inventory
      ;
    plans = import ./model/plans.nix { inherit lib inventory; };
  };

  modelOf = byName: import ./model (given // { inherit byName; });

  portal = import ./portal {
    inherit lib inventory modelOf;
    register = import ./model/register.nix given;
  };

  model = modelOf portal.members;

  files = import ./files {
    inherit
      lib
      pkgs
      hedge
      fleet
      model
      ;
  };

  host =
    name: _:
    import (nixpkgs + "/nixos/lib/eval-config.nix") {
      system = null;
      specialArgs = {
        inherit fleet files;
        inherit (model) accounts;
      };
      modules = [
        ./modules/common
        (./hosts + "/${name}.nix")
        { networking.hostName = name; }
      ];
    };
in
{
  inherit files;
  inherit (portal) rejected;
  hosts = builtins.mapAttrs host fleet.hosts;
}
