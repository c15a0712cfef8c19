rec {
  nixosModule = ./modules/nixos.nix;
  darwinModule = ./modules/darwin.nix;
  homeModule = ./modules/home.nix;

  examples = import ./examples.nix { inherit nixosModule darwinModule homeModule; };
}
