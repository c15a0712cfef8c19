{
  lib,
  stdenvNoCC,
  coreutils,
}:
let
  junk =
    name:
    name == ".env"
    || lib.hasSuffix "~" name
    || lib.hasPrefix "." name && lib.hasSuffix ".swp" name
    || lib.hasPrefix "#" name && lib.hasSuffix "#" name;
  holdsSource =
    path: type:
    if type == "directory" then
      lib.any lib.id (lib.mapAttrsToList (name: holdsSource "${path}/${name}") (builtins.readDir path))
    else
      !junk (baseNameOf path);
  top = path: lib.head (lib.splitString "/" (lib.removePrefix "${toString ./.}/" path));
in
stdenvNoCC.mkDerivation {
  pname = "newsite";
  version = "0.8.0";

  src = builtins.path {
    name = "newsite-source";
    path = ./.;
    filter = path: type: lib.elem (top path) [ "build.sh" "src" "skeleton" ] && holdsSource path type;
  };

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
