rec {
  nixosModule = import ./modules/beacon.nix "nixos";
  darwinModule = import ./modules/beacon.nix "darwin";
  homeModule = import ./modules/beacon.nix "home";

  examples = import ./examples.nix { inherit nixosModule darwinModule homeModule; };
}
