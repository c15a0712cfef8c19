{
  stdenv,
  fetchYarnDeps,
  yarnConfigHook,
  yarnBuildHook,
  yarnInstallHook,
  nodejs,
  service,
  tools,
}:
stdenv.mkDerivation {
  pname = service.name;
  inherit (builtins.fromJSON (builtins.readFile (service.src + "/package.json"))) version;
  inherit (service) src;

  yarnOfflineCache = fetchYarnDeps {
    yarnLock = service.src + "/yarn.lock";
    hash = service.depsHash;
  };

  nativeBuildInputs = [
    nodejs
    yarnConfigHook
    yarnBuildHook
    yarnInstallHook
    tools.typescript
  ];

  # For the shebangs of installed scripts.
  buildInputs = [ nodejs ];

  meta.mainProgram = service.name;
}
