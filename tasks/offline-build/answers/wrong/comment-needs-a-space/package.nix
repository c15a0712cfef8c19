{
  lib,
  stdenvNoCC,
  bash,
  fetchurl,
}:
let
  libraries = lib.filter (library: library.group != "dev") (import ./read-lock.nix { inherit lib; } ./shelf.lock);

  addToCache =
    library:
    let
      file = "${library.name}-${library.version}.sh";
      download = fetchurl {
        name = lib.strings.sanitizeDerivationName file;
        inherit (library) url sha256;
      };
    in
    ''install -Dm644 ${download} "$SHELF_CACHE"/${lib.escapeShellArg file}'';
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

  buildInputs = [ bash ];

  buildPhase = ''
    runHook preBuild
    export SHELF_CACHE=$TMPDIR/shelf
    ${lib.concatMapStringsSep "\n" addToCache libraries}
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
