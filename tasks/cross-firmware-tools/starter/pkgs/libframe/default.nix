{ stdenv }:
stdenv.mkDerivation {
  pname = "libframe";
  version = "2.3";
  src = ./src;
  makeFlags = [ "PREFIX=${placeholder "out"}" ];
}
