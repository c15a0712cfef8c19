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
    rev = "4b7d90e2c15a8f36d04e71b9a3c6f2580d19e7ab";
    hash = "sha256-EFe03fZEG9vaPyFc2HWT4MUWXzNx9ERrmsIRHkPQj74=";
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
