# CUDA support and the GPU architectures are set in nixpkgs' `config`, in ../default.nix.
site: final: prev:
let
  inherit (prev) lib;
  release = final."cudaPackages_${lib.replaceStrings [ "." ] [ "_" ] site.cuda}";
in
{
  # Unless both aliases name the release, it takes its dependencies from a second instance of nixpkgs.
  cudaPackages = lib.recurseIntoAttrs release;
  "cudaPackages_${lib.versions.major site.cuda}" = release;

  # Extensions reach every CUDA package set, under whichever name it is used.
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
