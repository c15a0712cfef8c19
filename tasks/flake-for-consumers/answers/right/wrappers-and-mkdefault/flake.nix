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

      nixosModules = {
        beacon = { ... }: { imports = [ ./modules/beacon.nix ]; };
        watchdog = { imports = [ ./modules/watchdog.nix ]; };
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
