{
  lib,
  stdenvNoCC,
  makeWrapper,
  coreutils,
  gawk,
  gzip,
}:
stdenvNoCC.mkDerivation {
  pname = "logtally";
  version = "1.3.0";

  src = ./.;

  nativeBuildInputs = [ makeWrapper ];

  installPhase = ''
    runHook preInstall
    install -Dm755 bin/logtally $out/bin/logtally
    install -Dm644 share/severity.awk $out/share/logtally/severity.awk
    wrapProgram $out/bin/logtally \
      --set-default LOGTALLY_RULES $out/share/logtally/severity.awk \
      --prefix PATH : ${
        lib.makeBinPath [
          coreutils
          gawk
          gzip
        ]
      }
    runHook postInstall
  '';

  meta = {
    description = "Count the lines of each severity in log files";
    license = lib.licenses.mit;
    mainProgram = "logtally";
  };
}
