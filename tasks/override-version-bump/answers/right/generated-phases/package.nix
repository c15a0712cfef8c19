{ lib, stdenvNoCC, fetchzip, runCommand, makeWrapper }:
let
  home = "https://github.com/example-org/relnote";
  hashes = builtins.fromJSON (builtins.readFile ./releases.json);
  phase = name: lines: lib.concatLines ([ "runHook pre${name}" ] ++ lines ++ [ "runHook post${name}" ]);
in
stdenvNoCC.mkDerivation (
  self:
  let
    inherit (self) version;
    program = "${self.finalPackage}/bin/relnote";
  in
  {
    pname = "relnote";
    version = "1.4.2";
    src = fetchzip {
      name = "relnote-${version}-source";
      url = "${home}/archive/refs/tags/v${version}.tar.gz";
      sha256 = hashes.${version} or (throw "relnote ${version} is not a release");
    };
    buildPhase = phase "Build" [ "sed \"s|@templates@|$out/share/relnote|\" relnote.in > relnote" ];
    installPhase = phase "Install" [ "install -Dt $out/bin relnote" "install -Dm644 -t $out/share/relnote plain.txt" ];
    doInstallCheck = true;
    installCheckPhase = phase "InstallCheck" [ "$out/bin/relnote --version | grep -Fx \"relnote $version\"" ];
    passthru.tests.smoke = runCommand "smoke" { } "${program} Autumn | grep Autumn; touch $out";
    passthru.withTemplate =
      file:
      runCommand "relnote-wrapped" { nativeBuildInputs = [ makeWrapper ]; }
        "makeWrapper ${program} $out/bin/relnote --set RELNOTE_TEMPLATE ${file}";
    meta.changelog = "${home}/releases/tag/v${version}";
    meta.mainProgram = "relnote";
  }
)
