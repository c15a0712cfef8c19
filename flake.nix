{
  description = "Measure which AI coding agents can really repair Nix";

  # flake.lock holds the revision of vendor/nixpkgs/pin.json.
  inputs.nixpkgs.url = "github:NixOS/nixpkgs/nixos-unstable";

  outputs =
    { self, nixpkgs }:
    let
      systems = [
        "x86_64-linux"
        "aarch64-linux"
        "aarch64-darwin"
      ];
      forEachSystem = make: nixpkgs.lib.genAttrs systems (system: make system nixpkgs.legacyPackages.${system});
    in
    {
      packages = forEachSystem (_: pkgs: { default = pkgs.callPackage ./nix/package.nix { }; });

      apps = forEachSystem (
        system: _: {
          default = {
            type = "app";
            program = nixpkgs.lib.getExe self.packages.${system}.default;
            meta.description = "The nixbench command";
          };
        }
      );

      devShells = forEachSystem (
        system: pkgs: { default = pkgs.callPackage ./nix/shell.nix { nixbench = self.packages.${system}.default; }; }
      );

      checks = forEachSystem (
        system: pkgs:
        let
          nixbench = self.packages.${system}.default;
        in
        {
          inherit nixbench;
          lint = pkgs.runCommand "nixbench-lint" { nativeBuildInputs = [ pkgs.ruff ]; } ''
            cd ${self} && ruff check --no-cache . && touch $out
          '';
          corpus = pkgs.runCommand "nixbench-corpus" { nativeBuildInputs = [ nixbench ]; } ''
            HOME=$TMPDIR nixbench corpus id --check && touch $out
          '';
        }
      );
    };
}
