{
  buildPythonPackage,
  setuptools,
  tifffile,
  torchWithoutCuda,
}:
buildPythonPackage {
  pname = "denoise";
  version = "0.7";
  pyproject = true;
  src = ./src;

  build-system = [ setuptools ];
  dependencies = [
    tifffile
    # Inference on one slice is quicker than copying it to a GPU.
    torchWithoutCuda
  ];

  pythonImportsCheck = [ "denoise" ];
}
