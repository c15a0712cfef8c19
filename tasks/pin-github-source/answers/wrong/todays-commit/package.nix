{
  lib,
  stdenvNoCC,
  fetchFromGitHub,
}:
stdenvNoCC.mkDerivation (finalAttrs: {
  pname = "slugify";
  version = "2.3.0";

  src = fetchFromGitHub {
    owner = "example-org";
    repo = "slugify";
    rev = "c81e5a03f97d42b6e0135fa8d9c27b640e3a91d5";
    hash = "sha256-NNJ2AOCePmCTbILNr+SC54NBkDcptDTXgCGXQNSp+jk=";
  };

  installPhase = ''
    runHook preInstall
    install -Dm755 slugify $out/bin/slugify
    runHook postInstall
  '';

  meta = {
    description = "Turn a title into a name for a URL";
    license = lib.licenses.mit;
    mainProgram = "slugify";
  };
})
