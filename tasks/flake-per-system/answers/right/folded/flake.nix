{
  inputs.nixpkgs.url = "nixpkgs";
  outputs =
    { nixpkgs, ... }:
    let
      one =
        system:
        let
          pkgs = import nixpkgs {
            inherit system;
            overlays = [ (final: _: { tally = final.callPackage ./nix/package.nix { }; }) ];
          };
        in
        builtins.mapAttrs (_: value: { ${system} = value; }) {
          packages = { inherit (pkgs) tally; default = pkgs.tally; };
          apps.default = { type = "app"; program = "${pkgs.tally}/bin/tally"; };
          checks.smoke = pkgs.callPackage ./nix/smoke.nix { };
          devShells.default = pkgs.mkShell { buildInputs = pkgs.tally.buildInputs ++ [ pkgs.just ]; };
        };
    in
    builtins.foldl' nixpkgs.lib.recursiveUpdate { } (map one (import ./systems.nix));
}
