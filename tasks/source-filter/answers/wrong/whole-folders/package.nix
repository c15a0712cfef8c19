{
  lib,
  stdenvNoCC,
  coreutils,
}:
let
  sourcesIn = lib.fileset.fileFilter (
    file: builtins.match "[.]env|.*~|[.].*[.]swp|#.*#" file.name == null
  );
in
stdenvNoCC.mkDerivation {
  pname = "newsite";
  version = "0.8.0";

  src = lib.fileset.toSource {
    root = ./.;
    fileset = lib.fileset.unions [
      ./build.sh
      ./src
      ./skeleton
    ];
  };

  installPhase = ''
    runHook preInstall
    TOOLS=${lib.makeBinPath [ coreutils ]} bash build.sh $out
    runHook postInstall
  '';

  meta = {
    description = "Start a site from our skeleton";
    mainProgram = "newsite";
  };
}
