rec {
  nixosModule = import ./modules/beacon.nix "nixos";
  darwinModule = ./modules/darwin.nix;
  homeModule = import ./modules/beacon.nix "home";

  examples = import ./examples.nix { inherit nixosModule darwinModule homeModule; };
}
