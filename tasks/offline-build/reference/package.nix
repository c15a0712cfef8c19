{
  lib,
  stdenvNoCC,
  fetchurl,
}:
let
  libraries = import ./read-lock.nix { inherit lib; } ./shelf.lock;
  addToCache = library: ''
    install -D ${fetchurl { inherit (library) url sha256; }} $SHELF_CACHE/${library.file}
  '';
in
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

  buildPhase = ''
    runHook preBuild
    export SHELF_CACHE=$TMPDIR/shelf
    ${lib.concatMapStrings addToCache libraries}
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
