{
  stdenv,
  buildPackages,
  pkg-config,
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

  strictDeps = true;

  # For mkcrctab, which is compiled and run during the build.
  depsBuildBuild = [
    buildPackages.stdenv.cc
    zlib
  ];
  nativeBuildInputs = [
    pkg-config
    protobufc
    regmapc
    (buildPackages.python3.withPackages (ps: [ ps.pystache ]))
  ];
  buildInputs = [
    protobufc
    libframe
    libpng
    zlib
  ];

  # When board and builder have the same platform, the compiler wrapper merges their flags, the builder's first. Drop those
  # once mkcrctab is done, so that meterd sees only the board's zlib.
  preBuild = ''
    make crctab.h
    unset NIX_CFLAGS_COMPILE_FOR_BUILD NIX_LDFLAGS_FOR_BUILD
  '';

  makeFlags = [ "PREFIX=${placeholder "out"}" ];
}
