{
  description = "Heartbeats over UDP";

  inputs.nixpkgs.url = "nixpkgs";

  outputs =
    { self, nixpkgs }:
    {
      packages = nixpkgs.lib.genAttrs [ "x86_64-linux" "aarch64-linux" ] (system: {
        beacon = nixpkgs.legacyPackages.${system}.callPackage ./package.nix { };
      });

      overlays.default = final: prev: {
        beacon = final.callPackage ./package.nix { };
      };

      # Paths, so that a module imported twice counts once.
      nixosModules = {
        beacon = ./modules/beacon.nix;
        watchdog = ./modules/watchdog.nix;
        default = self.nixosModules.beacon;
      };

      nixosConfigurations.demo = nixpkgs.lib.nixosSystem {
        specialArgs = { inherit self; };
        modules = [
          self.nixosModules.watchdog
          ./hosts/demo.nix
        ];
      };
    };
}
