{
  lib,
  stdenvNoCC,
  fetchurl,
  writeShellScriptBin,
}:
let
  answer = { url, sha256, ... }: ''${lib.escapeShellArg url}) cp ${fetchurl { inherit url sha256; }} "$3" ;;'';
  # Answers the script's requests from what Nix has fetched.
  curl = writeShellScriptBin "curl" ''
    case $4 in
      ${lib.concatMapStringsSep "\n" answer (import ./read-lock.nix { inherit lib; } ./shelf.lock)}
      *) exit 22 ;;
    esac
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
