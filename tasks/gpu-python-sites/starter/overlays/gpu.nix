site: final: prev: {
  cudaPackages = prev.cudaPackages.overrideScope (
    _: old: {
      nccl = old.nccl.overrideAttrs (attrs: {
        patches = (attrs.patches or [ ]) ++ [ ../patches/nccl-interface-order.patch ];
      });
    }
  );

  python3 = prev.python3.override {
    self = final.python3;
    packageOverrides = _: old: {
      torch =
        (old.torch.override {
          cudaSupport = true;
          gpuTargets = map (model: (import ../gpus.nix).${model}) site.gpus;
        }).overrideAttrs
          (attrs: {
            patches = (attrs.patches or [ ]) ++ [ ../patches/torch-pinned-pool.patch ];
          });
    };
  };
}
