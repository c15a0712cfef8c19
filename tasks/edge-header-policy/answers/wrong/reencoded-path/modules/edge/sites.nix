{
  config,
  lib,
  locationHeaders,
  ...
}:
let
  policy = import ./resolve.nix { inherit config lib; };
  quoting = import ./quoting.nix { inherit lib; };

  sites = lib.filterAttrs (_: site: site.edge == config.networking.hostName) config.edge.catalogue;

  location = domain: path: route: decided: {
    proxyPass = route.proxy;
    proxyWebsockets = route.websockets;
    root = route.files;
    tryFiles = lib.mkIf route.singlePage "$uri ${path}index.html";
    return = lib.mkIf (route.redirect != null) "302 ${route.redirect}";
    basicAuthFile = route.passwordFile;
    extraConfig = locationHeaders domain route (lib.attrNames decided);
  };

  # Whether nginx puts the URL's path in place of the location's.
  replacesPath =
    url:
    !lib.hasInfix "$" url
    && builtins.match (if lib.hasInfix "://unix:" url then ".*://unix:[^:]*:.+" else "[^/]*//[^/]*/.*") url != null;

  # A back end's headers can only be cleared for a whole location. So where the policy gains or loses
  # its say within a proxied route, that part gets a location of its own, which answers as the route does.
  parts =
    domain: routes: section:
    let
      owner = lib.foldl' (best: path: if lib.hasPrefix path section then path else best) null (
        lib.attrNames routes
      );
      route = routes.${owner};
      reserved = lib.any (prefix: lib.hasPrefix prefix section) [
        "/_errors/"
        "/.well-known/acme-challenge/"
      ];
      bare = lib.removeSuffix "/" section;
      changes = lib.attrNames (policy.at domain section) != lib.attrNames (policy.below domain bare);

      part = modifier: path: {
        "${modifier}${quoting.quote path}" = location domain owner (
          route
          // lib.optionalAttrs (replacesPath route.proxy) {
            proxy = route.proxy + quoting.url (lib.removePrefix owner path);
          }
        ) (policy.at domain path);
      };

      # nginx redirects /a to a proxied /a/, unless /a has a location. That must neither start nor stop.
      redirected = (routes."${bare}/".proxy or null) != null && !routes ? ${bare};
    in
    if owner == null || reserved || route.proxy == null || !changes then
      { }
    else if policy.isDirectory section then
      lib.optionalAttrs (section != owner) (part "" section // part "= " bare)
    else
      lib.optionalAttrs (!redirected) (part "= " section);

  locations =
    domain: routes:
    lib.mapAttrs (path: route: location domain path route (policy.below domain path)) routes
    // lib.mergeAttrsList (map (parts domain routes) (policy.paths domain));

  hosts =
    domain: site:
    {
      ${domain} = {
        serverAliases = site.aliases;
        enableACME = true;
        forceSSL = !site.plainHttp;
        addSSL = site.plainHttp;
        locations = locations domain site.routes // {
          "/_errors/" = {
            root = "/srv/edge";
            extraConfig = "internal;";
          };
        };
        extraConfig = ''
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
