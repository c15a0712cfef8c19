{
  description = "Adds up a column";

  inputs.nixpkgs.url = "nixpkgs";

  outputs =
    { self, nixpkgs }:
    let
      inherit (nixpkgs) lib;
      system = "x86_64-linux";
      pkgs = nixpkgs.legacyPackages.${system};
      forAllSystems = lib.genAttrs (import ./systems.nix);
    in
    {
      packages = forAllSystems (system: rec {
        tally = pkgs.callPackage ./nix/package.nix { };
        default = tally;
      });

      apps.${system}.default = {
        type = "app";
        program = lib.getExe self.packages.${system}.tally;
      };

      checks = forAllSystems (_: {
        smoke = pkgs.callPackage ./nix/smoke.nix { inherit (self.packages.${system}) tally; };
      });

      devShells.${system}.default = pkgs.mkShellNoCC {
        inputsFrom = [ self.packages.${system}.tally ];
        packages = [ pkgs.just ];
      };
    };
}
