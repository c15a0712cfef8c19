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
    specialArgs = { inherit inventory host; };
    modules = [
      ./modules/base.nix
      ./modules/machine.nix
      ./modules/monitoring.nix
      ./modules/accounts.nix
      ./modules/boxes.nix
      ./modules/ftp.nix
      ./modules/login.nix
      { networking.hostName = name; }
    ];
  }
) inventory
