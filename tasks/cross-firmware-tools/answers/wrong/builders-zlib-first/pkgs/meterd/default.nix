{
  stdenv,
  buildPackages,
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

  depsBuildBuild = [
    buildPackages.stdenv.cc
    zlib
  ];
  nativeBuildInputs = [
    pkg-config
    protobufc
    regmapc
    (python3.pythonOnBuildForHost.withPackages (ps: [ ps.pystache ]))
  ];
  buildInputs = [
    protobufc
    libframe
    libpng
    zlib
  ];

  makeFlags = [ "PREFIX=${placeholder "out"}" ];
}
