{
  lib,
  stdenvNoCC,
  bash,
  coreutils,
  gawk,
  gzip,
}:
stdenvNoCC.mkDerivation {
  pname = "logtally";
  version = "1.3.0";

  src = ./.;

  buildInputs = [ bash ];

  # Absolute paths rather than a wrapper: PATH stays the caller's, for LOGTALLY_NOTIFY.
  postPatch = ''
    substituteInPlace bin/logtally \
      --replace-fail /usr/local/share "$out/share" \
      --replace-fail 'gzip -dc' '${lib.getExe' gzip "gzip"} -dc' \
      --replace-fail 'cat --' '${lib.getExe' coreutils "cat"} --' \
      --replace-fail '| awk ' '| ${lib.getExe' gawk "awk"} ' \
      --replace-fail '| sort ' '| ${lib.getExe' coreutils "sort"} '
  '';

  installPhase = ''
    runHook preInstall
    install -Dm755 bin/logtally $out/bin/logtally
    install -Dm644 share/severity.awk $out/share/logtally/severity.awk
    runHook postInstall
  '';

  meta = {
    description = "Count the lines of each severity in log files";
    license = lib.licenses.mit;
    mainProgram = "logtally";
  };
}
