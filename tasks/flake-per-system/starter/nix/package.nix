{
  lib,
  stdenvNoCC,
  gawk,
}:
stdenvNoCC.mkDerivation {
  pname = "tally";
  version = "1.2.0";
  src = ../src;
  buildInputs = [ gawk ];
  installPhase = ''
    install -Dm755 tally.sh $out/bin/tally
    substituteInPlace $out/bin/tally --replace-fail @awk@ ${lib.getExe gawk}
  '';
  meta.mainProgram = "tally";
}
