# CUDA support and the architectures are set in nixpkgs' config, in ../default.nix.
site: final: prev:
let
  inherit (prev) lib;
  release = "cudaPackages_${lib.replaceStrings [ "." ] [ "_" ] site.cuda}";
  major = "cudaPackages_${lib.versions.major site.cuda}";
in
{
  # Unless both aliases agree, the CUDA packages take their dependencies from a second nixpkgs.
  ${major} = final.${release};
  cudaPackages = lib.recurseIntoAttrs final.${major};

  # Unlike overrideScope on one alias, an extension reaches every CUDA package set, by any name.
  _cuda = prev._cuda.extend (
    _: cuda: {
      extensions = cuda.extensions ++ [
        (_: old: {
          nccl = old.nccl.overrideAttrs (attrs: {
            patches = (attrs.patches or [ ]) ++ [ ../patches/nccl-interface-order.patch ];
          });
        })
      ];
    }
  );

  pythonPackagesExtensions = prev.pythonPackagesExtensions ++ [
    (_: old: {
      torch = old.torch.overrideAttrs (attrs: {
        patches = (attrs.patches or [ ]) ++ [ ../patches/torch-pinned-pool.patch ];
      });
    })
  ];
}
