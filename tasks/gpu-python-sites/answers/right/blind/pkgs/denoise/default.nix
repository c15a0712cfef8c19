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
    # The set's own torch, as an environment can hold only one. denoise.py picks the CPU itself.
    torch
  ];

  pythonImportsCheck = [ "denoise" ];
}
