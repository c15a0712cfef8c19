{
  lib,
  stdenvNoCC,
  fetchurl,
  linkFarm,
}:
let
  walk =
    registry: lines:
    let
      line = lib.trim (lib.head (lib.splitString "#" (lib.head lines)));
      switch = builtins.match "registry[[:space:]]+(.*)" line;
      locked = builtins.match "([^[:space:]]+)[[:space:]]+([^[:space:]]+)[[:space:]]+([0-9a-f]+)[[:space:]]+main" line;
      entry = name: version: hex: {
        "${name}-${version}.sh" = fetchurl {
          name = "${name}-${version}";
          url = "${registry}/${name}/${version}/lib.sh";
          hash = builtins.convertHash { hash = hex; hashAlgo = "sha256"; toHashFormat = "sri"; };
        };
      };
    in
    if lines == [ ] then { }
    else if switch != null then walk (lib.head switch) (lib.tail lines)
    else lib.optionalAttrs (locked != null) (lib.foldl' lib.id entry locked) // walk registry (lib.tail lines);
  cache = linkFarm "shelf-cache" (walk null (lib.splitString "\n" (lib.readFile ./shelf.lock)));
in
stdenvNoCC.mkDerivation {
  pname = "banner";
  version = "1.1.0";

  src = lib.fileset.toSource {
    root = ./.;
    fileset = lib.fileset.unions [
      ./shelf.lock
      ./src
      ./tools
    ];
  };


  buildPhase = ''
    runHook preBuild
    export SHELF_CACHE=${cache}
    bash tools/build.sh banner --production
    runHook postBuild
  '';

  installPhase = ''
    runHook preInstall
    install -Dm755 banner $out/bin/banner
    runHook postInstall
  '';

  meta.mainProgram = "banner";
}
