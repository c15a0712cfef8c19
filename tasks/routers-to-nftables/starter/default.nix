{
  nixpkgs ? <nixpkgs>,
  inventory ? import ./inventory.nix,
}:
builtins.mapAttrs (
  name: site:
  let
    own = ./hosts + "/${name}.nix";
  in
  import (nixpkgs + "/nixos/lib/eval-config.nix") {
    system = null;
    modules = [
      ./modules/base.nix
      ./modules/machine.nix
      ./modules/site.nix
      ./modules/network.nix
      ./modules/firewall
      (if builtins.pathExists own then own else { })
      {
        inherit site;
        networking.hostName = name;
        system.stateVersion = "25.05";
      }
    ];
  }
) inventory
