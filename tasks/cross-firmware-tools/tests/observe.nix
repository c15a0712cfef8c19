{ repo, lib }:
let
  pools = lib.genAttrs [ "x86_64-linux" "aarch64-linux" ];
  boards = pools (buildSystem: import repo { inherit buildSystem; });
  stock = pools (
    system:
    import <nixpkgs> {
      inherit system;
      config = { };
      overlays = [ ];
    }
  );
in
{
  inventory = lib.mapAttrs (_: board: {
    triple = board.platform.config;
    patches = lib.mapAttrs (_: map baseNameOf) board.patches;
  }) (import (repo + "/boards.nix"));

  image = board: pool: boards.${pool}.${board}.image;
  packages = board: builtins.attrNames boards.x86_64-linux.${board}.packages;
  meterd = board: boards.x86_64-linux.${board}.packages.meterd.drvPath;
  stock = pool: name: stock.${pool}.${name}.drvPath;
  # Whether nixpkgs has patches of its own for a package, and how it applies them.
  patching = name: {
    patches = stock.x86_64-linux.${name}.patches or [ ] != [ ];
    flags = stock.x86_64-linux.${name}.patchFlags or [ "-p1" ];
  };
}
