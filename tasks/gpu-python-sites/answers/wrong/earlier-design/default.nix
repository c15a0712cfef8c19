{ }:
let
  lib = import <nixpkgs/lib>;
in
lib.mapAttrs (
  _: site:
  let
    pkgs = import <nixpkgs> {
      system = "x86_64-linux";
      config =
        import ./policy/unfree.nix { inherit lib site; }
        // lib.optionalAttrs (site.gpus != [ ]) {
          cudaSupport = true;
          cudaCapabilities = lib.unique (map (model: (import ./gpus.nix).${model}) site.gpus);
        };
      overlays = [
        (import ./overlays/fixes.nix)
      ]
      ++ lib.optional (site.gpus != [ ]) (import ./overlays/gpu.nix site)
      ++ [ (import ./overlays/lab.nix) ];
    };

    environment =
      entry:
      pkgs."python${lib.replaceStrings [ "." ] [ "" ] (entry.python or "3")}".withPackages (
        ps:
        map (name: ps.${name}) entry.packages
        ++ map (name: ps.toPythonModule pkgs.vendor.${name}) (lib.intersectLists site.licences entry.vendor)
      );
  in
  {
    inherit pkgs;
    envs = lib.genAttrs site.environments (name: environment (import ./environments.nix).${name});
  }
) (import ./sites.nix)
