{
  inputs.nixpkgs.url = "nixpkgs";
  outputs =
    inputs:
    let
      sets = inputs.nixpkgs.lib.getAttrs (import ./systems.nix) inputs.nixpkgs.legacyPackages;
      tallies = builtins.mapAttrs (_: pkgs: pkgs.callPackage ./nix/package.nix { }) sets;
      each = f: builtins.mapAttrs (system: f sets.${system}) tallies;
    in
    {
      packages = each (_: tally: { inherit tally; default = tally; });
      apps = each (_: tally: rec {
        default = { type = "app"; program = "${tally}/bin/tally"; meta.description = "Add up a column"; };
        sum = default;
      });
      checks = each (pkgs: tally: { build = tally; smoke = import ./nix/smoke.nix { inherit tally; inherit (pkgs) runCommand; }; });
      devShells = each (pkgs: tally: { default = pkgs.mkShellNoCC { inputsFrom = [ tally ]; nativeBuildInputs = [ pkgs.just ]; }; });
    };
}
