{
  lib,
  stdenv,
  bash,
  bintools-unwrapped,
  signify,
}:
stdenv.mkDerivation {
  pname = "fwpack";
  version = "0.9";
  src = ./src;

  buildInputs = [ bash ];

  # objcopy has to run where fwpack does and read the board's ELF files, which the one in stdenv.cc doesn't.
  installPhase = ''
    install -D fwpack.sh $out/bin/fwpack
    substituteInPlace $out/bin/fwpack \
      --subst-var-by objcopy ${bintools-unwrapped}/bin/${bintools-unwrapped.targetPrefix}objcopy \
      --subst-var-by signify ${lib.getExe' signify "signify"}
  '';

  meta.mainProgram = "fwpack";
}
