{
  stdenv,
  fetchYarnDeps,
  yarnConfigHook,
  yarnBuildHook,
  yarnInstallHook,
  nodejs,
  nodejsInstallExecutables,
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
    (yarnInstallHook.override {
      nodejsInstallExecutables = nodejsInstallExecutables.override { inherit nodejs; };
    })
    tools.typescript
  ];

  meta.mainProgram = service.name;
}
