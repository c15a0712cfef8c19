{
  lib,
  dockerTools,
  buildNpmPackage,
  nodejs,
  nodejs-slim,
  pm2,
  service,
}:
let
  # A cluster's workers run on pm2's own Node.
  supervisor = pm2.override { buildNpmPackage = buildNpmPackage.override { inherit nodejs; }; };
  cluster = [
    "${supervisor}/bin/pm2-runtime"
    "--instances=${toString service.workers}"
    "${service.package}/lib/node_modules/${service.name}/server.js"
  ];
in
dockerTools.streamLayeredImage {
  name = "registry.example.org/storefront/${service.name}";
  config = {
    Cmd = if service ? workers then cluster else [ (lib.getExe service.package) ];
    Env = [
      "NODE_ENV=production"
      "PM2_HOME=/dev/shm/pm2"
      "PORT=${toString service.port}"
    ]
    ++ lib.optional (service.programs != [ ]) "PATH=${lib.makeBinPath service.programs}";
    User = "65534";
    Healthcheck.Test = [
      "CMD"
      (lib.getExe nodejs-slim)
      "${./healthcheck.js}"
    ];
  };
}
