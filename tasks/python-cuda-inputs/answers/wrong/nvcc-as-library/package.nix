{
  lib,
  config,
  addDriverRunpath,
  buildPythonPackage,
  cudaPackages,
  gzip,
  numpy,
  pytestCheckHook,
  pyyaml,
  setuptools,
  cudaSupport ? config.cudaSupport,
}:
buildPythonPackage {
  pname = "voxelsum";
  version = "0.6.0";
  pyproject = true;

  src = ./upstream;

  postPatch = ''
    substituteInPlace src/voxelsum/__init__.py --replace-fail '"gzip"' '"${lib.getExe gzip}"'
  '';

  build-system = [ setuptools ];

  buildInputs = lib.optional cudaSupport cudaPackages.cuda_nvcc;

  dependencies = [
    numpy
    pyyaml
  ];

  env = {
    VOXELSUM_BACKEND = if cudaSupport then "cuda" else "cpu";
    VOXELSUM_LIBRARY_PATH = lib.optionalString cudaSupport (
      lib.makeLibraryPath [
        cudaPackages.cuda_cudart
        cudaPackages.libcublas
        addDriverRunpath.driverLink
      ]
    );
  };

  preBuild = ''
    python configure.py
  '';

  nativeCheckInputs = [ pytestCheckHook ];
  disabledTestPaths = [ "tests/test_gpu.py" ];

  meta = {
    description = "Add up the voxels of a scan";
    license = lib.licenses.bsd3;
    mainProgram = "voxelsum";
  };
}
