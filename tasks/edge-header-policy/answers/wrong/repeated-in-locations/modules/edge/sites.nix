{
  config,
  lib,
  routeValue,
  policyLines,
  ...
}:
let
  sites = lib.filterAttrs (_: site: site.edge == config.networking.hostName) config.edge.catalogue;

  location = path: route: {
    proxyPass = route.proxy;
    proxyWebsockets = route.websockets;
    root = route.files;
    tryFiles = lib.mkIf route.singlePage "$uri ${path}index.html";
    return = lib.mkIf (route.redirect != null) "302 ${route.redirect}";
    basicAuthFile = route.passwordFile;
    extraConfig = lib.concatLines (
      lib.mapAttrsToList (name: value: ''add_header ${name} "${routeValue name value}";'') route.headers
      ++ [ policyLines ]
    );
  };

  hosts =
    domain: site:
    {
      ${domain} = {
        serverAliases = site.aliases;
        enableACME = true;
        forceSSL = !site.plainHttp;
        addSSL = site.plainHttp;
        locations = lib.mapAttrs location site.routes // {
          "/_errors/" = {
            root = "/srv/edge";
            extraConfig = "internal;";
          };
        };
        extraConfig = ''
          set $edge_asked $edge_path;
          error_page 404 /_errors/not-found.html;
          error_page 502 503 504 /_errors/sorry.html;
        '';
      };
    }
    // lib.genAttrs site.formerly (_: {
      enableACME = true;
      addSSL = true;
      globalRedirect = domain;
    });
in
{
  services.nginx.virtualHosts = lib.concatMapAttrs hosts sites;
}
