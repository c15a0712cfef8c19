{ }:
let
  lib = import <nixpkgs/lib>;
in
lib.mapAttrs (
  _: site:
  let
    hasGpus = site.gpus != [ ];

    gpuConfig = {
      cudaSupport = true;
      cudaCapabilities = lib.sort lib.versionOlder (
        lib.unique (map (model: (import ./gpus.nix).${model}) site.gpus)
      );
      # No PTX for models that the site does not have.
      cudaForwardCompat = false;
    };

    pkgs = import <nixpkgs> {
      system = "x86_64-linux";
      config = import ./policy/unfree.nix { inherit lib site; } // lib.optionalAttrs hasGpus gpuConfig;
      overlays = [
        (import ./overlays/fixes.nix)
      ]
      ++ lib.optional hasGpus (import ./overlays/gpu.nix site)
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
