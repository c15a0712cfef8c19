{
  description = "Servers and Macs";

  inputs = {
    nixpkgs.url = "github:NixOS/nixpkgs/nixos-unstable";
    nix-darwin.url = "github:nix-darwin/nix-darwin";
    nix-darwin.inputs.nixpkgs.follows = "nixpkgs";
  };

  outputs =
    { nixpkgs, nix-darwin, ... }:
    let
      inherit (nixpkgs) lib;

      hostsOf =
        kernel: makeSystem: modules:
        lib.mapAttrs (
          name: entry:
          makeSystem {
            modules = [ ./modules/common.nix ] ++ modules;
            specialArgs = {
              host = entry // {
                inherit name;
              };
              policy = import ./policy.nix;
            };
          }
        ) (lib.filterAttrs (_: entry: lib.hasSuffix kernel entry.platform) (import ./inventory.nix));
    in
    {
      nixosConfigurations = hostsOf "linux" lib.nixosSystem [
        ./modules/server.nix
        ./modules/access/nixos.nix
      ];
      darwinConfigurations = hostsOf "darwin" nix-darwin.lib.darwinSystem [
        ./modules/mac.nix
        ./modules/access/macos.nix
      ];
    };
}
