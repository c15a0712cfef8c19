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
  probes = {
    image = board: pool: boards.${pool}.${board}.image;
    packages = board: builtins.attrNames boards.x86_64-linux.${board}.packages;
    package = board: name: boards.x86_64-linux.${board}.packages.${name}.drvPath;
    stock = pool: name: stock.${pool}.${name}.drvPath;
    patching = name: {
      patches = stock.x86_64-linux.${name}.patches or [ ] != [ ];
      flags = stock.x86_64-linux.${name}.patchFlags or [ "-p1" ];
    };
  };
in
probes
