{
  buildSystem ? "x86_64-linux",
}:
builtins.mapAttrs (
  name: entry:
  let
    board = { patches = { }; } // entry // { inherit name; };
    pkgs = import <nixpkgs> {
      localSystem = buildSystem;
      crossSystem = board.platform;
      config = { };
      overlays = [ (import ./overlays/firmware.nix board) ];
      crossOverlays = [ (import ./overlays/board-patches.nix board) ];
    };
  in
  {
    inherit (pkgs.firmware) image;
    packages = pkgs.lib.getAttrs (import ./pkgs/names.nix) pkgs.firmware;
  }
) (import ./boards.nix)
