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

  # Not the default where the builder has the board's platform.
  strictDeps = true;

  depsBuildBuild = [
    buildPackages.stdenv.cc
    zlib
  ];
  nativeBuildInputs = [
    pkg-config
    protobufc
    regmapc
    ((if stdenv.buildPlatform.canExecute stdenv.hostPlatform then python3 else python3.pythonOnBuildForHost).withPackages (ps: [ ps.pystache ]))
  ];
  buildInputs = [
    protobufc
    libframe
    libpng
    zlib
  ];

  makeFlags = [ "PREFIX=${placeholder "out"}" ];
}
