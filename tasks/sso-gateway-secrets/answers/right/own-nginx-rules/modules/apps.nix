{
  lib,
  inventory,
  host,
  https,
  ...
}:
let
  realm = inventory.realms.${host.realm};

  forApps = make: lib.mapAttrs' (name: app: lib.nameValuePair "${name}.${realm.domain}" (make app)) host.apps;
in
{
  services.nginx.virtualHosts = forApps (
    app:
    let
      proxyPass = "http://127.0.0.1:${toString app.port}";
      groups = lib.optionalString (app ? groups) "?allowed_groups=${lib.concatMapStringsSep "," lib.escapeURL app.groups}";
    in
    https
    // {
      extraConfig = ''
        auth_request /_who;
        error_page 401 = @login;
      '';
      locations =
        lib.genAttrs (app.public or [ ]) (_: {
          inherit proxyPass;
          extraConfig = "auth_request off;";
        })
        // {
          "/" = {
            inherit proxyPass;
            extraConfig = ''
              auth_request_set $caller $upstream_http_x_auth_request_email;
              proxy_set_header X-Email $caller;
            '';
          };
          "= /_who" = {
            proxyPass = "http://${inventory.hosts.${realm.gateway}.address}:4180/oauth2/auth${groups}";
            extraConfig = ''
              internal;
              auth_request off;
              proxy_pass_request_body off;
              proxy_set_header Content-Length "";
            '';
          };
          "@login".return = "307 https://login.${realm.domain}/oauth2/start?rd=$scheme://$host$request_uri";
        };
    }
  );
}
