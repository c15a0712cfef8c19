{
  description = "Homes and hosts";

  inputs = {
    nixpkgs.url = "github:NixOS/nixpkgs/nixos-unstable";
    home-manager.url = "github:nix-community/home-manager";
    home-manager.inputs.nixpkgs.follows = "nixpkgs";
  };

  outputs = inputs: {
    nixosConfigurations = import ./lib/hosts.nix inputs;
    homeConfigurations = import ./lib/laptops.nix inputs;
  };
}
