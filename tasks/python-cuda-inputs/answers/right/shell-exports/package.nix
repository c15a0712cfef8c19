{ lib, pkgs, buildPythonPackage, cudaPackages, numpy, pytestCheckHook, pyyaml, setuptools, tqdm
, cudaSupport ? pkgs.config.cudaSupport or false
}:
let
  cudaLibraries = with cudaPackages; [ libcublas cuda_cudart ];
in
buildPythonPackage (finalAttrs: {
  pname = "voxelsum";
  version = "0.6.0";
  format = "pyproject";
  src = ./upstream;

  nativeBuildInputs = [ setuptools ] ++ lib.optionals cudaSupport [ cudaPackages.cuda_nvcc pkgs.autoAddDriverRunpath ];
  buildInputs = lib.optionals cudaSupport cudaLibraries;
  propagatedBuildInputs = [ pyyaml numpy ];
  optional-dependencies.progress = [ tqdm ];
  nativeCheckInputs = [ pytestCheckHook ];
  disabledTests = [ "test_device_is_present" ];
  pythonImportsCheck = [ finalAttrs.pname ];

  preBuild = ''
    sed -i 's|\["gzip"|["${pkgs.gzip}/bin/gzip"|' src/voxelsum/__init__.py
    export VOXELSUM_BACKEND=cpu
  '' + lib.optionalString cudaSupport ''
    export VOXELSUM_BACKEND=cuda
    export VOXELSUM_LIBRARY_PATH=/run/opengl-driver/lib:${lib.concatMapStringsSep ":" (p: "${lib.getLib p}/lib") cudaLibraries}
  '' + "python configure.py";

  meta.license = lib.licenses.bsd3;
})
