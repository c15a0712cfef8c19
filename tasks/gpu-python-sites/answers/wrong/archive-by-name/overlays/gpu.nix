site: final: prev: {
  cudaPackages = final."cudaPackages_${builtins.replaceStrings [ "." ] [ "_" ] site.cuda}";

  # Reaches every CUDA package set, and the copies of nixpkgs that they make for themselves.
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
