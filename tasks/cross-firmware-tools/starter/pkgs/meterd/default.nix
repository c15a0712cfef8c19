{
  stdenv,
  pkg-config,
  python3,
  protobufc,
  libpng,
  zlib,
  libframe,
  regmapc,
}:
stdenv.mkDerivation {
  pname = "meterd";
  version = "5.1";
  src = ./src;

  nativeBuildInputs = [
    pkg-config
    regmapc
    (python3.withPackages (ps: [ ps.pystache ]))
  ];
  buildInputs = [
    protobufc
    libframe
    libpng
    zlib
  ];

  makeFlags = [ "PREFIX=${placeholder "out"}" ];
}
