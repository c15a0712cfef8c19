{
  buildSystem ? "x86_64-linux",
}:
builtins.mapAttrs (
  name: entry:
  let
    board = { patches = { }; } // entry // { inherit name; };

    # `overlays` reach the builder's packages too; `crossOverlays` only the board's. Having one also
    # keeps the two sets apart when the board and the builder are the same platform.
    packagesWith =
      boardOverlay:
      import <nixpkgs> {
        localSystem = buildSystem;
        crossSystem = board.platform;
        config = { };
        overlays = [ (import ./overlays/firmware.nix board) ];
        crossOverlays = [ boardOverlay ];
      };

    pkgs = packagesWith (
      import ./overlays/board-patches.nix {
        inherit board;
        definingName = import ./lib/defining-name.nix packagesWith;
      }
    );
  in
  {
    inherit (pkgs.firmware) image;
    packages = pkgs.lib.getAttrs (import ./pkgs/names.nix) pkgs.firmware;
  }
) (import ./boards.nix)
