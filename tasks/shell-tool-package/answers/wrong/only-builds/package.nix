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
    install -Dm755 -t $out/bin bin/logtally
    runHook postInstall
  '';

  meta = {
    description = "Count the lines of each severity in log files";
    license = lib.licenses.mit;
    mainProgram = "logtally";
  };
}
