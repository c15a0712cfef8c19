{
  lib,
  stdenvNoCC,
  coreutils,
}:
let
  wanted = file: lib.all (pattern: builtins.match pattern (baseNameOf file) == null) [ "\\.env" ".*~" "\\..*\\.swp" "#.*#" ];
  files = [ ./build.sh ] ++ lib.filter wanted (lib.concatMap lib.filesystem.listFilesRecursive [ ./src ./skeleton ]);
  copy = file: "install -Dm644 ${builtins.path { path = file; name = "file"; }} ${lib.escapeShellArg (lib.path.removePrefix ./. file)}";
in
stdenvNoCC.mkDerivation {
  pname = "newsite";
  version = "0.8.0";

  unpackPhase = lib.concatMapStringsSep "\n" copy files;

  installPhase = ''
    runHook preInstall
    TOOLS=${lib.makeBinPath [ coreutils ]} bash build.sh $out
    runHook postInstall
  '';

  meta = {
    description = "Start a site from our skeleton";
    mainProgram = "newsite";
  };
}
