{
  lib,
  addDriverRunpath,
  buildPythonPackage,
  config,
  cudaPackages,
  gzip,
  numpy,
  pytestCheckHook,
  pyyaml,
  setuptools,
  tqdm,
  cudaSupport ? config.cudaSupport,
}:
buildPythonPackage {
  pname = "voxelsum";
  version = "0.6.0";
  pyproject = true;

  src = ./upstream;

  # A wrapper's PATH wouldn't reach those who import the library.
  postPatch = ''
    substituteInPlace src/voxelsum/__init__.py \
      --replace-fail '["gzip",' '["${lib.getExe' gzip "gzip"}",'
  '';

  build-system = [ setuptools ];

  nativeBuildInputs = lib.optionals cudaSupport [ cudaPackages.cuda_nvcc ];

  dependencies = [
    numpy
    pyyaml
  ];

  optional-dependencies.progress = [ tqdm ];

  env = {
    VOXELSUM_BACKEND = if cudaSupport then "cuda" else "cpu";
  }
  // lib.optionalAttrs cudaSupport {
    VOXELSUM_LIBRARY_PATH = lib.makeLibraryPath [
      cudaPackages.cuda_cudart
      cudaPackages.libcublas
      addDriverRunpath.driverLink
    ];
  };

  preBuild = ''
    python configure.py
  '';

  doCheck = !cudaSupport;
  nativeCheckInputs = [ pytestCheckHook ];
  disabledTestPaths = [ "tests/test_gpu.py" ];
  pythonImportsCheck = [ "voxelsum" ];

  meta = {
    description = "Add up the voxels of a scan";
    license = lib.licenses.bsd3;
    mainProgram = "voxelsum";
  };
}
