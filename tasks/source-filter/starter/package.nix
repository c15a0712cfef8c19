{
  lib,
  stdenvNoCC,
  coreutils,
}:
stdenvNoCC.mkDerivation {
  pname = "newsite";
  version = "0.8.0";

  src = ./.;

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
