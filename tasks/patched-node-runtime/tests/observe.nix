{ repo, lib }:
let
  systems = lib.genAttrs [ "x86_64-linux" "aarch64-darwin" ];
  outputs = systems (
    system:
    let
      found = import repo { inherit system; };
      stock = import <nixpkgs> {
        inherit system;
        config = { };
        overlays = [ ];
      };
    in
    {
      inherit (found) services shells tools;
      images = found.images or { };
      stock = { inherit (stock) typescript redocly libwebp nodejs-slim_22 nodejs-slim_24 nodejs-slim_26; };
    }
  );
in
{
  inventories = {
    services = import (repo + "/services.nix");
    patches = lib.genAttrs' (import (repo + "/patches")) (patch: {
      name = baseNameOf patch.file;
      value = {
        inherit (patch) majors;
        kernels = patch.kernels or [ "linux" "darwin" ];
        text = builtins.readFile patch.file;
      };
    });
  };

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
}
