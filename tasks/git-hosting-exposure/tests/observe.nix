{
  repo,
  lib,
  kit,
}:
let
  systems = import repo { };
  hosts = lib.mapAttrs (_: kit.shared) systems;

  extended = host: module: kit.shared (systems.${host}.extendModules { modules = [ module ]; });

  # The names that the repository's own modules define in a set of options.
  ownNames =
    option:
    lib.concatMap (definition: lib.attrNames definition.value) (
      lib.filter (
        definition: !lib.hasInfix "/nixos/modules/" (toString definition.file)
      ) option.definitionsWithLocations
    );

  serving =
    system:
    let
      inherit (system) config options;
      reloading =
        if config.services.nginx.enableReload then
          system
        else
          system.extendModules { modules = [ { services.nginx.enableReload = lib.mkOverride 0 true; } ]; };
      nginx = reloading.config.environment.etc."nginx/nginx.conf".source.text;
      wrappers = map (name: "fcgiwrap-${name}") (lib.attrNames config.services.fcgiwrap.instances);
      enabled = lib.filter (name: config.systemd.services.${name}.enable or false);
      services = lib.genAttrs (enabled (wrappers ++ [ "nginx" ] ++ ownNames options.systemd.services)) (
        name: config.systemd.units."${name}.service".text
      );
      etc = lib.genAttrs' (ownNames options.environment.etc) (
        name: with config.environment.etc.${name}; lib.nameValuePair "/etc/${target}" "${source}"
      );
      activation = map (
        name: config.system.activationScripts.${name}.text or config.system.activationScripts.${name}
      ) (ownNames options.system.activationScripts);
      tmpfiles =
        config.systemd.tmpfiles.rules
        ++ lib.concatMap (
          name:
          lib.concatLists (
            lib.mapAttrsToList (
              path: lib.mapAttrsToList (_: rule: "${rule.type} ${path} - - - - ${rule.argument}")
            ) config.systemd.tmpfiles.settings.${name}
          )
        ) (ownNames options.systemd.tmpfiles.settings);
      scanned = lib.mapAttrsToList (_: instance: toString instance.scanPath) config.services.cgit;
      facts = {
        inherit
          nginx
          services
          etc
          activation
          tmpfiles
          scanned
          ;
        sockets = lib.genAttrs (enabled wrappers) (name: config.systemd.units."${name}.socket".text);
      };
    in
    facts // { context = kit.context (builtins.toJSON facts); };
in
{
  serving = host: serving hosts.${host};

  servingWith =
    host: sites:
    let
      system = extended host { gitHosting = { inherit sites; }; };
    in
    serving system // { failed = kit.failedAssertions system.config; };

  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};

  # The starter, with the one decision made that it needs to evaluate.
  before =
    host:
    let
      system = extended host (
        { config, ... }:
        {
          services.cgit = lib.mapAttrs (_: site: {
            gitHttpBackend.checkExportOkFiles = site.scan.markedOnly;
          }) config.gitHosting.sites;
        }
      );
    in
    {
      outline = kit.outline system;
      serving = serving system;
    };
}
