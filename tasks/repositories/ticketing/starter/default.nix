# Every host, by name. See README.md.
{
  nixpkgs ? <nixpkgs>,
  inventory ? import ./inventory.nix,
}:
let
  system =
    name: host:
    import (nixpkgs + "/nixos/lib/eval-config.nix") {
      system = null;
      modules = [
        ./modules/base
        (./roles + "/${host.role}.nix")
        (./hosts + "/${name}.nix")
        {
          fleet = inventory;
          networking.hostName = name;
        }
      ];
    };
in
builtins.mapAttrs system inventory.hosts
