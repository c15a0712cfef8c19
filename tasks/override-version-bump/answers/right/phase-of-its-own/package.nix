{
  lib,
  stdenvNoCC,
  fetchFromGitHub,
  runCommand,
  writeShellScriptBin,
}:
stdenvNoCC.mkDerivation (finalAttrs: {
  pname = "relnote";
  version = "1.4.2";

  src = fetchFromGitHub {
    owner = "example-org";
    repo = "relnote";
    rev = "v${finalAttrs.version}";
    hash = (lib.importJSON ./releases.json).${finalAttrs.version};
  };

  buildPhase = ''
    runHook preBuild
    substitute relnote.in relnote --subst-var-by templates $out/share/relnote
    runHook postBuild
  '';

  installPhase = ''
    runHook preInstall
    install -Dm755 relnote $out/bin/relnote
    install -Dm644 plain.txt $out/share/relnote/plain.txt
    runHook postInstall
  '';

  postPhases = [ "versionPhase" ];
  versionPhase = ''
    test "$($out/bin/relnote --version)" = "relnote ${finalAttrs.version}"
  '';

  passthru = {
    tests.smoke = runCommand "relnote-smoke" { } ''
      ${lib.getExe finalAttrs.finalPackage} Autumn | grep Autumn > $out
    '';

    withTemplate =
      template:
      writeShellScriptBin "relnote" ''
        RELNOTE_TEMPLATE=${lib.escapeShellArg "${template}"} exec ${lib.getExe finalAttrs.finalPackage} "$@"
      '';
  };

  meta = {
    description = "Write a release note from a template";
    changelog = "https://github.com/example-org/relnote/releases/tag/v${finalAttrs.version}";
    license = lib.licenses.mit;
    mainProgram = "relnote";
  };
})
