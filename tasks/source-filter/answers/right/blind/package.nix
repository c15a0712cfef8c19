{
  lib,
  stdenvNoCC,
  coreutils,
}:
let
  inherit (lib) fileset;

  isSource = file: builtins.match "\\.env|.*~|\\..*\\.swp|#.*#" file.name == null;
  sourcesIn = folder: if builtins.pathExists folder then fileset.fileFilter isSource folder else fileset.unions [ ];
in
stdenvNoCC.mkDerivation {
  pname = "newsite";
  version = "0.8.0";

  src = fileset.toSource {
    root = ./.;
    fileset = fileset.unions [
      ./build.sh
      (sourcesIn ./src)
      (sourcesIn ./skeleton)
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
