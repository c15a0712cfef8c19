{
  lib,
  stdenv,
  bash,
  binutils,
  signify,
}:
stdenv.mkDerivation {
  pname = "fwpack";
  version = "0.9";
  src = ./src;

  buildInputs = [ bash ];

  installPhase = ''
    install -D fwpack.sh $out/bin/fwpack
    substituteInPlace $out/bin/fwpack \
      --subst-var-by objcopy ${binutils}/bin/${binutils.targetPrefix}objcopy \
      --subst-var-by signify ${lib.getExe' signify "signify"}
  '';

  meta.mainProgram = "fwpack";
}
