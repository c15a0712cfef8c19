{
  buildNpmPackage,
  nodejs,
  service,
  tools,
}:
buildNpmPackage {
  pname = service.name;
  inherit (builtins.fromJSON (builtins.readFile (service.src + "/package.json"))) version;
  inherit (service) src;
  inherit nodejs;
  npmDepsHash = service.depsHash;
  nativeBuildInputs = [ tools.typescript ];
  meta.mainProgram = service.name;
}
