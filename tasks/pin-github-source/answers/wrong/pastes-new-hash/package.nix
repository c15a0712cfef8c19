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
    rev = "v${finalAttrs.version}";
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
