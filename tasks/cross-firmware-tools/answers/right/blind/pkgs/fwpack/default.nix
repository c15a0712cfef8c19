{
  lib,
  stdenv,
  targetPackages,
  bash,
  signify,
}:
let
  # Runs where fwpack does, and reads the board's ELF files.
  bintools =
    if stdenv.buildPlatform == stdenv.targetPlatform then
      stdenv.cc.bintools
    else
      targetPackages.stdenv.cc.bintools;
in
stdenv.mkDerivation {
  pname = "fwpack";
  version = "0.9";
  src = ./src;

  buildInputs = [ bash ];

  installPhase = ''
    install -D fwpack.sh $out/bin/fwpack
    substituteInPlace $out/bin/fwpack \
      --subst-var-by objcopy ${bintools}/bin/${bintools.targetPrefix}objcopy \
      --subst-var-by signify ${lib.getExe' signify "signify"}
  '';

  meta.mainProgram = "fwpack";
}
