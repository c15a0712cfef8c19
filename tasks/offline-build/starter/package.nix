{
  lib,
  stdenvNoCC,
  curl,
}:
stdenvNoCC.mkDerivation {
  pname = "banner";
  version = "1.1.0";

  src = lib.fileset.toSource {
    root = ./.;
    fileset = lib.fileset.unions [
      ./shelf.lock
      ./src
      ./tools
    ];
  };

  nativeBuildInputs = [ curl ];

  buildPhase = ''
    runHook preBuild
    export SHELF_CACHE=$TMPDIR/shelf
    bash tools/build.sh banner --production
    runHook postBuild
  '';

  installPhase = ''
    runHook preInstall
    install -Dm755 banner $out/bin/banner
    runHook postInstall
  '';

  meta.mainProgram = "banner";
}
