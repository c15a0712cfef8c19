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
      packages = forAllSystems (system: pkgs: rec {
        tally = pkgs.callPackage ./nix/package.nix { };
        default = tally;
      });

      apps = forAllSystems (system: pkgs: {
        default = {
          type = "app";
          program = toString (pkgs.writeShellScript "start" ''exec ${lib.getExe self.packages.${system}.tally} "$@"'');
        };
      });

      checks = forAllSystems (system: pkgs: {
        smoke = pkgs.callPackage ./nix/smoke.nix { inherit (self.packages.${system}) tally; };
      });

      devShells = forAllSystems (system: pkgs: {
        default = pkgs.mkShellNoCC {
          inputsFrom = [ self.packages.${system}.tally ];
          packages = [ pkgs.just ];
        };
      });
    };
}
