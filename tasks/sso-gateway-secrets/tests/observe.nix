{
  repo,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });
in
{
  facts =
    host:
    let
      system = hosts.${host};
      inherit (system) config;
      reloading =
        if config.services.nginx.enableReload then
          system
        else
          system.extendModules { modules = [ { services.nginx.enableReload = lib.mkForce true; } ]; };
      manifest = config.environment.etc."secrets.json";
      relevant = name: builtins.match "(oauth2-proxy|redis|secrets|nginx).*" name != null;
    in
    {
      manifest = manifest.text;
      watchManifest = lib.mapAttrsToList (name: _: "${name}.service") (
        lib.filterAttrs (
          name: service:
          relevant name
          && lib.any (
            trigger: trigger == manifest.source || trigger == "${manifest.source}" || trigger == manifest.text
          ) service.restartTriggers
        ) config.systemd.services
      );
      nginx = reloading.config.environment.etc."nginx/nginx.conf".source.text;
      units = lib.mapAttrs (_: unit: {
        inherit (unit) text;
        wanted = unit.wantedBy ++ unit.requiredBy != [ ];
      }) (lib.filterAttrs (name: unit: relevant name && unit.enable) config.systemd.units);
      redis = lib.mapAttrsToList (name: server: {
        unit = "redis${lib.optionalString (name != "") "-${name}"}.service";
        inherit (server)
          port
          bind
          save
          appendOnly
          requirePassFile
          ;
        literal = server.settings ? requirepass;
        include = lib.toList (server.settings.include or [ ]);
      }) (lib.filterAttrs (_: server: server.enable) config.services.redis.servers);
      inputRules = config.networking.firewall.extraInputRules;
    };

  complaints = host: kit.failedAssertions hosts.${host}.config ++ hosts.${host}.config.warnings;
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};
}
