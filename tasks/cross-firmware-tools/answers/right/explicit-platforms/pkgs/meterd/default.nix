{
  stdenv,
  buildPackages,
  pkgsBuildBuild,
  pkg-config,
  python3,
  protobufc,
  libpng,
  zlib,
  libframe,
}:
stdenv.mkDerivation {
  pname = "meterd";
  version = "5.1";
  src = ./src;

  # Not the default where the builder has the board's platform.
  strictDeps = true;

  depsBuildBuild = [
    buildPackages.stdenv.cc
    pkgsBuildBuild.zlib
  ];
  nativeBuildInputs = [
    pkg-config
    protobufc
    pkgsBuildBuild.firmware.regmapc
    (python3.pythonOnBuildForHost.withPackages (ps: [ ps.pystache ]))
  ];
  buildInputs = [
    protobufc
    libframe
    libpng
    zlib
  ];

  env.REGMAP_ABI = import ../../lib/abi.nix stdenv.hostPlatform;
  makeFlags = [ "PREFIX=${placeholder "out"}" ];
}
