{
  nixpkgs ? <nixpkgs>,
}:
let
  inventory = import ./inventory.nix;
in
builtins.mapAttrs (
  name: host:
  import (nixpkgs + "/nixos/lib/eval-config.nix") {
    system = null;
    specialArgs = {
      inherit inventory;
      host = host // {
        inherit name;
      };
    };
    modules = [
      ./modules/base.nix
      ./modules/machine.nix
      ./modules/network.nix
      ./modules/secrets
      ./modules/web.nix
      ./modules/apps.nix
      ./modules/sign-on.nix
    ];
  }
) inventory.hosts
