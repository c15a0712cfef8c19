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
    rev = "9f2c41d7a06be3581c74d0aa52e9b6f31d08c7e4"; # v2.3.0 as reviewed; the tag has since moved
    sha256 = "1glgs11iw4f2k9ml9x3i6dgidig0jdsxhp117zddn6s4yvfv8mqh";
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
