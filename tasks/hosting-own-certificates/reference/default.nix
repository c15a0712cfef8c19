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

  model = import ./model {
    inherit
      lib
      pkgs
      hedge
      fleet
      inventory
      ;
  };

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
        certificates = model.certificates.toOrder;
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
  hosts = builtins.mapAttrs host fleet.hosts;
}
