{
  lib,
  stdenvNoCC,
  fetchgit,
}:
stdenvNoCC.mkDerivation (finalAttrs: {
  pname = "slugify";
  version = "2.3.0";

  src = fetchgit {
    url = "https://github.com/example-org/slugify.git";
    rev = "9f2c41d7a06be3581c74d0aa52e9b6f31d08c7e4";
    hash = "sha512-GvOLaDYBsvI04sdFo7NFXS5DzwWC2PENcqk+3bh9IAxWOT6quFYycbu1VMypbqtMXZYa534dQacDgcO0Gn/ApA==";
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
