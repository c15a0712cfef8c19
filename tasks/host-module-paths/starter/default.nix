{
  lib ? import <nixpkgs/lib>,
}:
let
  modulesFor = import ./lib/modules-for.nix {
    inherit lib;
    root = ./.;
  };
in
lib.mapAttrs (
  name: entry:
  lib.evalModules {
    modules = [
      ./lib/options.nix
      { fleet.hostName = name; }
    ]
    ++ modulesFor name entry;
  }
) (import ./inventory.nix)
