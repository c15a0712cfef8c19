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

  postInstall = ''
    makeWrapper ${nodejs}/bin/node $out/bin/${service.name} --add-flags $out/lib/node_modules/${service.name}/server.js
  '';

  meta.mainProgram = service.name;
}
