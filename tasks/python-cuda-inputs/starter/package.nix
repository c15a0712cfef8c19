{
  lib,
  buildPythonPackage,
  cudaPackages,
  numpy,
  pytestCheckHook,
  pyyaml,
  setuptools,
  tqdm,
}:
buildPythonPackage {
  pname = "voxelsum";
  version = "0.6.0";
  pyproject = true;

  src = ./upstream;

  nativeBuildInputs = [ pyyaml ];

  dependencies = [
    cudaPackages.cudatoolkit
    numpy
    pytestCheckHook
    setuptools
    tqdm
  ];

  env = {
    VOXELSUM_BACKEND = "cuda";
    VOXELSUM_LIBRARY_PATH = "/usr/local/cuda/lib64:/usr/lib/x86_64-linux-gnu";
  };

  preBuild = ''
    export PATH=$PATH:/usr/local/cuda/bin
    python configure.py
  '';

  doCheck = false;

  meta = {
    description = "Add up the voxels of a scan";
    license = lib.licenses.bsd3;
    mainProgram = "voxelsum";
  };
}
