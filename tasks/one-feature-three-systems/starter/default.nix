rec {
  nixosModule = ./modules/beacon.nix;
  darwinModule = ./modules/beacon.nix;
  homeModule = ./modules/beacon.nix;

  examples = import ./examples.nix { inherit nixosModule darwinModule homeModule; };
}
