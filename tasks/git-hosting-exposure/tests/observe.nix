{
  repo,
  lib,
  kit,
}:
let
  systems = import repo { };
  hosts = lib.mapAttrs (_: kit.shared) systems;

  extended = host: module: kit.shared (systems.${host}.extendModules { modules = [ module ]; });

  # The text of what a service runs before it starts.
  startScripts =
    service:
    let
      textOf =
        line:
        if lib.isDerivation line then
          line.text or ""
        else if service.preStart != "" && lib.hasInfix "-pre-start/bin/" line then
          service.preStart
        else if builtins.match "[-+]?([^ ]*/)?(ln|mkdir) .*" line != null then
          lib.removePrefix "-" (lib.removePrefix "+" line)
        else
          "";
    in
    map textOf (lib.toList (service.serviceConfig.ExecStartPre or [ ]));

  serving =
    system:
    let
      inherit (system) config;
      reloading =
        if config.services.nginx.enableReload then
          system
        else
          system.extendModules { modules = [ { services.nginx.enableReload = lib.mkForce true; } ]; };
      # Generated cgitrc files and link farms that nginx or cgit are pointed at.
      generated = lib.filter lib.isDerivation (
        lib.mapAttrsToList (_: instance: instance.scanPath) config.services.cgit
        ++ lib.concatMap (
          host: lib.concatMap (location: lib.attrValues location.fastcgiParams) (lib.attrValues host.locations)
        ) (lib.attrValues config.services.nginx.virtualHosts)
      );
      wrappers = map (name: "fcgiwrap-${name}") (lib.attrNames config.services.fcgiwrap.instances);
    in
    {
      nginx = reloading.config.environment.etc."nginx/nginx.conf".source.text;
      generated = map (file: {
        path = "${file}";
        text = file.text or "";
        links = lib.mapAttrs (_: toString) (file.entries or { });
      }) generated;
      wrappers = map (name: {
        socket = config.systemd.units."${name}.socket".text;
        service = config.systemd.units."${name}.service".text;
        inherit (config.systemd.services.${name}) enable;
        scripts = startScripts config.systemd.services.${name};
      }) wrappers;
      tmpfiles = lib.filter (lib.hasPrefix "L") config.systemd.tmpfiles.rules;
    };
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
