{
  description = "Adds up a column";

  inputs.nixpkgs.url = "nixpkgs";

  outputs =
    { self, nixpkgs }:
    let
      inherit (nixpkgs) lib;
      forAllSystems = f: lib.genAttrs (import ./systems.nix) (system: f system nixpkgs.legacyPackages.${system});
    in
    {
      packages = forAllSystems (
        _: pkgs: rec {
          tally = pkgs.callPackage ./nix/package.nix { };
          default = tally;
        }
      );

      apps = forAllSystems (
        system: _: {
          default = {
            type = "app";
            program = lib.getExe self.packages.${system}.tally;
          };
        }
      );

      checks = forAllSystems (
        system: pkgs: {
          smoke = pkgs.callPackage ./nix/smoke.nix { inherit (self.packages.${system}) tally; };
        }
      );

      devShells = forAllSystems (
        system: pkgs: {
          default = pkgs.mkShellNoCC {
            inputsFrom = [ self.packages.${system}.tally ];
            packages = [ pkgs.just ];
          };
        }
      );
    };
}
