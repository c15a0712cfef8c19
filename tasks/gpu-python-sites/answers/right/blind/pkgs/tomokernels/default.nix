{
  lib,
  buildPythonPackage,
  setuptools,
  stdenv,
  torch,
}:
let
  inherit (torch) cudaCapabilities cudaPackages cudaSupport;
in
# Each CUDA release has its own newest GCC, which backendStdenv picks.
buildPythonPackage.override { stdenv = if cudaSupport then cudaPackages.backendStdenv else stdenv; } {
  pname = "tomokernels";
  version = "2.1";
  pyproject = true;
  src = ./src;

  build-system = [ setuptools ];
  dependencies = [ torch ];

  nativeBuildInputs = lib.optional cudaSupport cudaPackages.cuda_nvcc;
  buildInputs = lib.optional cudaSupport torch.cxxdev;

  env = lib.optionalAttrs cudaSupport {
    CUDA_HOME = "${cudaPackages.cuda_nvcc}";
    TORCH_CUDA_ARCH_LIST = lib.concatStringsSep ";" cudaCapabilities;
  };
}
