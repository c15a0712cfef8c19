{ lib, config, addDriverRunpath, buildPythonPackage, cudaPackages, gzip, numpy, pytestCheckHook, pyyaml, setuptools
, cudaSupport ? config.cudaSupport
}:
let
  cpu = {
    pname = "voxelsum";
    version = "0.6.0";
    pyproject = true;
    src = ./upstream;
    build-system = [ setuptools ];
    dependencies = [ numpy pyyaml ];
    nativeCheckInputs = [ pytestCheckHook ];
    VOXELSUM_BACKEND = "cpu";
    postPatch = ''
      rm tests/test_gpu.py
      substituteInPlace src/voxelsum/__init__.py --replace-fail 'check=True' 'check=True, env={"PATH": "${gzip}/bin"}'
    '';
    preBuild = "python configure.py";
  };
  cuda = {
    nativeBuildInputs = [ (lib.getBin cudaPackages.cuda_nvcc) ];
    VOXELSUM_BACKEND = "cuda";
    VOXELSUM_LIBRARY_PATH = "${addDriverRunpath.driverLink}/lib:${cudaPackages.libcublas.lib}/lib:${cudaPackages.cuda_cudart}/lib";
  };
in
buildPythonPackage (cpu // lib.optionalAttrs cudaSupport cuda)
