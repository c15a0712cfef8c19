{
  buildPythonPackage,
  setuptools,
  tifffile,
  tqdm,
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
    tqdm
    torch
  ];

  pythonImportsCheck = [ "denoise" ];
}
