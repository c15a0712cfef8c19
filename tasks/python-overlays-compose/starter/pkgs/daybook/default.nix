{
  buildPythonPackage,
  python,
  wirefmt,
}:
buildPythonPackage {
  pname = "daybook";
  version = "2.1.0";
  pyproject = false;
  dontUnpack = true;
  dependencies = [ wirefmt ];
  installPhase = ''
    install -Dm644 ${./daybook.py} $out/${python.sitePackages}/daybook.py
  '';
}
