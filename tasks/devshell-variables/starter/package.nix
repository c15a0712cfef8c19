{
  lib,
  stdenvNoCC,
  makeWrapper,
  jq,
  gzip,
}:
stdenvNoCC.mkDerivation (finalAttrs: {
  pname = "digest";
  version = "0.6.1";
  src = ./src;
  nativeBuildInputs = [ makeWrapper ];
  buildInputs = [
    jq
    gzip
  ];
  installPhase = ''
    install -Dm755 digest.sh $out/bin/digest
    wrapProgram $out/bin/digest --prefix PATH : ${lib.makeBinPath finalAttrs.buildInputs}
  '';
  meta.mainProgram = "digest";
})
