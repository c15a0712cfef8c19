{
  buildPythonPackage,
  setuptools,
  tifffile,
  torch,
}:
buildPythonPackage {
  pname = "denoise";
  version = "0.7";
  pyproject = true;
  src = ./src;

  build-system = [ setuptools ];
  dependencies = [
    tifffile
    torch
  ];

  pythonImportsCheck = [ "denoise" ];
}
