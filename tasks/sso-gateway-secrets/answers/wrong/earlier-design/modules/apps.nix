{
  lib,
  inventory,
  host,
  https,
  ...
}:
let
  realm = inventory.realms.${host.realm};

  forApps = make: lib.mapAttrs' (name: app: lib.nameValuePair "${name}.${realm.domain}" (make app)) (host.apps or { });
in
{
  services.nginx.virtualHosts = forApps (
    app:
    let
      proxyPass = "http://127.0.0.1:${toString app.port}";
    in
    https
    // {
      locations =
        lib.genAttrs (app.public or [ ]) (_: {
          inherit proxyPass;
          extraConfig = "auth_request off;";
        })
        // {
          "/" = { inherit proxyPass; };
        };
    }
  );

  services.oauth2-proxy.nginx.virtualHosts = forApps (app: {
    allowed_groups = app.groups or null;
  });
}
