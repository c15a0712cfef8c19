{
  inputs = {
    nixpkgs.url = "nixpkgs";
    home-manager = { url = "home-manager"; inputs.nixpkgs.follows = "nixpkgs"; };
    nix-darwin = { url = "nix-darwin"; inputs.nixpkgs.follows = "nixpkgs"; };
  };

  outputs = { self, nixpkgs, home-manager, nix-darwin }: {
    built = map (drv: drv.drvPath) [
      (nixpkgs.lib.nixosSystem {
        system = "x86_64-linux";
        modules = [ home-manager.nixosModules.default { boot.isContainer = true; system.stateVersion = "26.05"; } ];
      }).config.system.build.toplevel
      (home-manager.lib.homeManagerConfiguration {
        pkgs = nixpkgs.legacyPackages.aarch64-linux;
        modules = [ { home = { username = "demo"; homeDirectory = "/home/demo"; stateVersion = "26.05"; }; } ];
      }).activationPackage
      (nix-darwin.lib.darwinSystem { modules = [ { nixpkgs.hostPlatform = "aarch64-darwin"; system.stateVersion = 6; } ]; }).system
    ];
  };
}
