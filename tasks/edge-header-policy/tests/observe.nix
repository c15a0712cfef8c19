{
  repo,
  lib,
  kit,
}:
let
  hosts = lib.mapAttrs (_: kit.shared) (import repo { });
  edge =
    host: unseen:
    let
      given = builtins.fromJSON unseen;
    in
    if unseen == null then
      hosts.${host}
    else
      kit.shared (
        (import repo { inherit (given) catalogue policy; }).${host}.extendModules {
          modules = [ { services.nginx.virtualHosts = given.virtualHosts or { }; } ];
        }
      );
in
{
  nginx =
    host: unseen:
    let
      system = edge host unseen;
      reloading =
        if system.config.services.nginx.enableReload then
          system
        else
          system.extendModules { modules = [ { services.nginx.enableReload = lib.mkForce true; } ]; };
    in
    kit.unhashed reloading.config.environment.etc."nginx/nginx.conf".source.text;

  data = host: unseen: (edge host unseen).config.edge;
  complete = host: kit.complete hosts.${host};
  outline = host: kit.outline hosts.${host};
}
