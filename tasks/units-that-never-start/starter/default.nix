{
  nixpkgs ? <nixpkgs>,
}:
builtins.mapAttrs (
  name: entry:
  let
    own = ./stations + "/${name}.nix";
  in
  import (nixpkgs + "/nixos/lib/eval-config.nix") {
    system = null;
    specialArgs.station = entry // {
      inherit name;
    };
    modules = [
      ./modules
    ]
    ++ map (role: ./roles + "/${role}.nix") (entry.roles or [ ])
    ++ (if builtins.pathExists own then [ own ] else [ ]);
  }
) (import ./inventory.nix)
