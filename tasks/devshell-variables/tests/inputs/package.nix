{
  stdenvNoCC,
  fd,
  gzip,
  ripgrep,
  tree,
}:
stdenvNoCC.mkDerivation {
  pname = "digest";
  version = "0.7.0";
  src = ./src;
  nativeBuildInputs = [ fd ];
  buildInputs = [
    gzip
    tree
  ];
  propagatedBuildInputs = [ ripgrep ];
  installPhase = "exit 1";
}
