{
  lib,
  stdenvNoCC,
  gawk,
}:
stdenvNoCC.mkDerivation {
  pname = "logtally";
  version = "1.3.0";

  src = ./.;

  buildInputs = [ gawk ];

  installPhase = ''
    runHook preInstall
    cp bin/logtally $out/bin/
    runHook postInstall
  '';

  meta = {
    description = "Count the lines of each severity in log files";
    license = lib.licenses.mit;
    mainProgram = "logtally";
  };
}
