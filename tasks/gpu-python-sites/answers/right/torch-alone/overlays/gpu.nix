site: final: prev: {
  cudaPackages = final."cudaPackages_${builtins.replaceStrings [ "." ] [ "_" ] site.cuda}";
  "cudaPackages_${prev.lib.versions.major site.cuda}" = final.cudaPackages;
  "cudaPackages_${builtins.replaceStrings [ "." ] [ "_" ] site.cuda}" = prev."cudaPackages_${builtins.replaceStrings [ "." ] [ "_" ] site.cuda}".overrideScope (_: old: {
          nccl = old.nccl.overrideAttrs (attrs: {
            patches = (attrs.patches or [ ]) ++ [ ../patches/nccl-interface-order.patch ];
          });
        });

  pythonPackagesExtensions = prev.pythonPackagesExtensions ++ [
    (_: old: {
      torch = (old.torch.override { cudaSupport = true; }).overrideAttrs (attrs: {
        patches = (attrs.patches or [ ]) ++ [ ../patches/torch-pinned-pool.patch ];
      });
    })
  ];
}
