{
  stdenvNoCC,
  fd,
  gzip,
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
  installPhase = "exit 1";
}
