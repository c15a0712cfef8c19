{
  buildPythonPackage,
  python,
  wirefmt,
}:
buildPythonPackage {
  pname = "ledger";
  version = "2.1.0";
  pyproject = false;
  dontUnpack = true;
  dependencies = [ wirefmt ];
  installPhase = ''
    install -Dm644 ${./ledger.py} $out/${python.sitePackages}/ledger.py
  '';
}
