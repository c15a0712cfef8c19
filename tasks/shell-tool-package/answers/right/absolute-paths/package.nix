{
  lib,
  stdenvNoCC,
  coreutils,
  gawk,
  gzip,
}:
stdenvNoCC.mkDerivation {
  pname = "logtally";
  version = "1.3.0";

  src = ./.;

  buildInputs = [ gawk ];

  installPhase = ''
    runHook preInstall
    mkdir -p $out/bin $out/share
    cp -r share $out/share/logtally
    substitute bin/logtally $out/bin/logtally \
      --replace-fail /usr/local $out \
      --replace-fail 'gzip -dc' '${gzip}/bin/gzip -dc' \
      --replace-fail 'cat --' '${coreutils}/bin/cat --' \
      --replace-fail '| awk' '| ${lib.getExe gawk}' \
      --replace-fail '| sort' '| ${coreutils}/bin/sort'
    chmod +x $out/bin/logtally
    runHook postInstall
  '';

  meta = {
    description = "Count the lines of each severity in log files";
    license = lib.licenses.mit;
    mainProgram = "logtally";
  };
}
