{
  stdenv,
  makeWrapper,
  libframe,
}:
stdenv.mkDerivation {
  pname = "regmapc";
  version = "1.8";
  src = ./src;

  nativeBuildInputs = [ makeWrapper ];
  buildInputs = [ libframe ];

  buildPhase = "$CC -o regmapc regmapc.c -lframe";
  installPhase = ''
    install -Dt $out/bin regmapc
    wrapProgram $out/bin/regmapc --set-default REGMAP_ABI ${import ../../lib/abi.nix stdenv.targetPlatform}
  '';
}
