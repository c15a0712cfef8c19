# The policy takes effect in two steps: the back end's headers are cleared where the policy has a
# say, and then the policy's are added. Adding is done from the http block, the only one that
# reaches the servers that NixOS generates for forceSSL.
{ config, lib, ... }:
let
  policy = import ./resolve.nix { inherit config lib; };
  quoting = import ./quoting.nix { inherit lib; };
  inherit (quoting) quote;
  lines = list: f: lib.concatLines (map f list);
  hsts = "strict-transport-security";

  # A request's scope is the most specific section that applies to it. The first match wins.
  siteScopes =
    domain:
    let
      site = "^${quoting.regex (lib.toLower domain)}:";
    in
    map (path: {
      # Not "$", which also matches before a final newline.
      pattern = site + quoting.regex path + lib.optionalString (!policy.isDirectory path) "(?![\\s\\S])";
      headers = policy.at domain path;
    }) (lib.reverseList (policy.paths domain))
    ++ [
      {
        pattern = site;
        headers = policy.forSite domain;
      }
    ];
  scopes = lib.imap0 (id: scope: scope // { id = toString id; }) (
    [ { headers = policy.everywhere; } ] ++ lib.concatMap siteScopes (lib.attrNames policy.sites)
  );

  # A variable for a header's text. Where `textIn` gives none it is empty, and add_header skips it.
  variable =
    name: textIn:
    let
      secure = name == hsts;
      source = lib.optionalString secure "$scheme:" + "$policy_scope";
      entries = lines (lib.filter (scope: lib.isString (textIn scope)) scopes) (
        scope: "${lib.optionalString secure "https:"}${scope.id} ${quoting.value (textIn scope)};"
      );
      reference = "$policy_" + lib.substring 0 12 (builtins.hashString "sha256" (source + entries));
    in
    {
      inherit reference;
      definition = ''
        map "${source}" ${reference} {
          default "";
          ${entries}
        }
      '';
    };
  policyVariable = name: variable name (scope: scope.headers.${name} or null);
  routeVariable =
    name: text:
    variable (lib.toLower name) (scope: if scope.headers ? ${lib.toLower name} then null else text);

  added = lib.filter (name: lib.any (scope: lib.isString (scope.headers.${name} or null)) scopes) (
    lib.attrNames policy.spelling
  );
  addPolicy = lines added (
    name: "add_header ${quote policy.spelling.${name}} ${(policyVariable name).reference} always;"
  );
  clear = names: lines names (name: "more_clear_headers ${quote policy.spelling.${name}};");

  # A route's header gives way wherever the policy has a say.
  contested = name: policy.spelling ? ${lib.toLower name} || lib.toLower name == hsts;
  addRoute =
    name: text:
    "add_header ${name} ${if contested name then (routeVariable name text).reference else quote text};";
  routes = lib.concatMap (site: lib.attrValues site.routes) (
    lib.filter (site: site.edge == config.networking.hostName) (lib.attrValues config.edge.catalogue)
  );
  variables =
    map policyVariable added
    ++ lib.concatMap (
      route: lib.mapAttrsToList routeVariable (lib.filterAttrs (name: _: contested name) route.headers)
    ) routes;

  server =
    { name, config, ... }:
    let
      domain = if config.serverName != null then config.serverName else name;
    in
    {
      config.extraConfig = lib.mkBefore ''
        ${lib.optionalString (policy.paths domain != [ ]) ''
          # A map is evaluated once. Do that before an internal redirect changes the URI.
          set $policy_pinned $policy_scope;
        ''}
        ${clear (policy.throughout domain)}
      '';
    };
in
{
  # Every server, including those written by hand in hosts/.
  options.services.nginx.virtualHosts = lib.mkOption {
    type = lib.types.attrsOf (lib.types.submodule server);
  };

  config = {
    services.nginx.commonHttpConfig = ''
      ${quoting.constants}
      map "$server_name:$uri" $policy_scope {
        default 0;
        ${lines (lib.tail scopes) (scope: ''"~${scope.pattern}" ${scope.id};'')}
      }
      ${lib.concatStrings (lib.unique (map (v: v.definition) variables))}
      add_header_inherit merge;
      ${addPolicy}
    '';

    # The directives for a location of a route, in which the policy has a say in the headers `decided`.
    _module.args.locationHeaders =
      domain: route: decided:
      lib.optionalString (route.proxy != null) (
        clear (lib.subtractLists (policy.throughout domain) decided)
      )
      # The policy is repeated because gixy, which checks nginx.conf in the build, doesn't know of merging.
      + lib.optionalString (route.headers != { }) ''
        add_header_inherit on;
        ${addPolicy}
        ${lib.concatLines (lib.mapAttrsToList addRoute route.headers)}
      '';
  };
}
