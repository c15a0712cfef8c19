{
  repo,
  pkgs,
  lib,
  kit,
  system,
}:
let
  pkgsFor =
    config:
    import <nixpkgs> {
      inherit system config;
      overlays = [ ];
    };
  cpu = import repo { inherit pkgs; };
  gpuHost = {
    cudaSupport = true;
    allowUnfreePredicate = package: lib.getName package != "cuda-merged";
  };
  gpuPkgs = pkgsFor gpuHost;
  unfreePkgs = pkgsFor { allowUnfree = true; };
  onFreeHost = import repo { pkgs = pkgsFor { cudaSupport = true; }; };
  variants = {
    default = cpu;
    overriddenOn = cpu.override { cudaSupport = true; };
    configured = onFreeHost;
    configuredThenOff = onFreeHost.override { cudaSupport = false; };
    allowed = import repo { pkgs = gpuPkgs; };
    allowedButOff = import repo { pkgs = unfreePkgs; };
    allowedOn = variants.allowedButOff.override { cudaSupport = true; };
  };
  # The cluster's own set. Its parts have files that say whose they are.
  marks = {
    cuda_nvcc = "printf '#!/bin/sh\\necho cluster nvcc\\n' > \${!outputBin}/bin/nvcc";
    cuda_cudart = "echo cluster cudart > \${!outputLib}/lib/libcudart.so";
    libcublas = "echo cluster cublas > \${!outputLib}/lib/libcublas.so";
  };
  cluster = gpuPkgs.cudaPackages.overrideScope (
    _: prev: lib.mapAttrs (name: postInstall: prev.${name}.overrideAttrs { inherit postInstall; }) marks
  );
in
{
  recipe = name: variants.${name}.drvPath;
  variant = name: variants.${name};
  attributes = name: builtins.seq variants.${name}.drvPath (kit.unhashed variants.${name}.drvAttrs);
  stockParts = map (name: unfreePkgs.cudaPackages.${name}.drvPath) (builtins.attrNames marks);
  inherit cpu;
  built = toString [
    cpu
    (pkgs.python3.withPackages (_: [ cpu ]))
  ];
  cuda = variants.allowedButOff.override {
    cudaSupport = true;
    cudaPackages = cluster;
  };
  store = builtins.storeDir;
}
