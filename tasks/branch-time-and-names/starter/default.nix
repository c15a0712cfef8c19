{
  nixpkgs ? <nixpkgs>,
}:
let
  inventory = import ./inventory.nix;
  defaults = import ./lib/defaults.nix;
in
builtins.mapAttrs (
  name: entry:
  let
    own = ./hosts + "/${name}.nix";
  in
  import (nixpkgs + "/nixos/lib/eval-config.nix") {
    system = null;
    specialArgs = {
      host = defaults.host // entry // { inherit name; };
      site = defaults.site // inventory.sites.${entry.site};
      inherit (inventory) headOffice;
    };
    modules = [
      ./modules
      (./roles + "/${entry.role}.nix")
    ]
    ++ (if builtins.pathExists own then [ own ] else [ ]);
  }
) inventory.hosts
