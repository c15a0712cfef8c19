{ buildPythonPackage, python }:
buildPythonPackage {
  pname = "wirefmt";
  version = "0.9.0";
  pyproject = false;
  dontUnpack = true;
  installPhase = ''
    install -Dm644 ${./wirefmt.py} $out/${python.sitePackages}/wirefmt.py
  '';
}
