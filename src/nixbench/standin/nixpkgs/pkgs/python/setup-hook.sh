_addPythonPath() { addToSearchPath PYTHONPATH "$1/@sitePackages@"; }
addEnvHooks 0 _addPythonPath
export PYTHONNOUSERSITE=1 PYTHONDONTWRITEBYTECODE=1
