{
  lib,
  buildPythonPackage,
  setuptools,
  stdenv,
  cudaPackages,
  torch,
}:
let
  inherit (torch) cudaSupport;
in
# nvcc refuses the default GCC.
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
    TORCH_CUDA_ARCH_LIST = lib.concatStringsSep ";" torch.cudaCapabilities;
  };
}
