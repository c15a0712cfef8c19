{ repo, lib }:
let
  systems = lib.genAttrs [ "x86_64-linux" "aarch64-darwin" ];
  stock = systems (
    system:
    import <nixpkgs> {
      inherit system;
      config = { };
      overlays = [ ];
    }
  );
  outputs = systems (
    system:
    let
      found = import repo { inherit system; };
    in
    {
      inherit (found) services shells tools;
      images = found.images or { };
      stock = {
        inherit (stock.${system}) typescript redocly libwebp nodejs-slim_22 nodejs-slim_24 nodejs-slim_26;
      };
    }
  );
  probes = {
    paths = system: lib.mapAttrs (_: lib.mapAttrs (_: drv: drv.drvPath)) outputs.${system};
    # One derivation that takes all the others, so that the store is asked once.
    everything =
      system:
      derivation {
        name = "everything";
        builder = "/bin/false";
        inherit system;
        parts = lib.concatMap lib.attrValues (lib.attrValues outputs.${system});
      };
  };
in
probes
