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
let
  # The board needs the library alone, not protoc-c and the protobuf compiler behind it.
  libprotobufc = protobufc.overrideAttrs (old: {
    configureFlags = (old.configureFlags or [ ]) ++ [ "--disable-protoc" ];
    buildInputs = [ ];
    # `out` held only the generator.
    postInstall = (old.postInstall or "") + ''
      mkdir -p $out
    '';
  });
in
stdenv.mkDerivation {
  pname = "meterd";
  version = "5.1";
  src = ./src;

  # Not the default when the board and the builder are the same platform.
  strictDeps = true;

  # For mkcrctab, which the build compiles and runs.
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
    libprotobufc
    libframe
    libpng
    zlib
  ];

  # When the platforms are the same, one compiler does both jobs and takes both sets of flags. Keep
  # the board's zlib out of mkcrctab, and the builder's out of meterd.
  preBuild = ''
    NIX_CFLAGS_COMPILE= NIX_LDFLAGS= make mkcrctab
    unset NIX_CFLAGS_COMPILE_FOR_BUILD NIX_LDFLAGS_FOR_BUILD
  '';

  makeFlags = [ "PREFIX=${placeholder "out"}" ];
}
