{
  lib,
  buildPythonPackage,
  setuptools,
  torch,
}:
let
  inherit (torch) cudaCapabilities cudaPackages cudaSupport;
in
# With CUDA, torch's stdenv has a GCC that the site's nvcc accepts.
buildPythonPackage.override { inherit (torch) stdenv; } {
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
