{
  lib,
  stdenvNoCC,
  fetchFromGitHub,
  runCommand,
  writeShellScriptBin,
  relnote,
}:
stdenvNoCC.mkDerivation rec {
  pname = "relnote";
  version = "1.4.2";

  src = fetchFromGitHub {
    owner = "example-org";
    repo = "relnote";
    tag = "v${version}";
    hash = (lib.importJSON ./releases.json).${version};
  };

  buildPhase = ''
    substitute relnote.in relnote --subst-var-by templates $out/share/relnote
  '';

  installPhase = ''
    install -Dm755 relnote $out/bin/relnote
  '';

  preFixup = ''
    install -Dm644 plain.txt $out/share/relnote/plain.txt
  '';

  doInstallCheck = true;
  installCheckPhase = ''
    test "$($out/bin/relnote --version)" = "relnote ${version}"
  '';

  passthru = {
    tests.smoke = runCommand "relnote-smoke" { } ''
      ${lib.getExe relnote} Autumn | grep Autumn > $out
    '';

    withTemplate =
      template:
      writeShellScriptBin "relnote" ''
        RELNOTE_TEMPLATE=${template} exec ${lib.getExe relnote} "$@"
      '';
  };

  meta = {
    description = "Write a release note from a template";
    changelog = "https://github.com/example-org/relnote/releases/tag/v${version}";
    license = lib.licenses.mit;
    mainProgram = "relnote";
  };
}
