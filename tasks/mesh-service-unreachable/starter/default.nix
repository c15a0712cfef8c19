let
  inventory = import ./inventory.nix;
in
builtins.mapAttrs (
  name: host:
  import <nixpkgs/nixos/lib/eval-config.nix> {
    system = "x86_64-linux";
    specialArgs = { inherit inventory name host; };
    modules = [
      ./modules/mesh.nix
      ./modules/spool.nix
      ./modules/worker.nix
    ];
  }
) inventory
