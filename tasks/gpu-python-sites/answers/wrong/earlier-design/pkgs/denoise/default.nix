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
    # An environment can hold only one torch. denoise.py asks for the CPU itself.
    torch
  ];

  pythonImportsCheck = [ "denoise" ];
}
