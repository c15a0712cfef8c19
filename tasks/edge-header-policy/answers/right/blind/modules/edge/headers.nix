# Puts docs/policy.md into effect, without changing which location answers a request.
#
# A request falls into one scope: the most specific section of the policy that applies to it. Where that scope decides
# a header, headers-more removes the back end's copies, the route's copy is left out, and add_header (whose filter runs
# after that of headers-more) adds the policy's text. Other headers are never touched, so repeated ones stay apart.
{ config, lib, ... }:
let
  inherit (config.edge) policy;
  sites = lib.filterAttrs (_: site: site.edge == config.networking.hostName) config.edge.catalogue;
  hsts = "strict-transport-security";

  quote = text: ''"${lib.escape [ "\\" "\"" ] text}"'';
  # nginx has no escape for a dollar sign in a value.
  literal = text: quote (lib.replaceStrings [ "$" ] [ "\${edge_dollar}" ] text);
  # Short whatever the key, as nginx limits the length of variable names.
  variable = kind: key: "$edge_${kind}_${lib.substring 0 12 (builtins.hashString "sha256" key)}";
  mkMap = source: target: default: entries: ''
    map ${source} ${target} {
      ${lib.concatStringsSep "\n  " ([ "default ${default};" ] ++ entries)}
    }
  '';

  # Scopes

  # From sections, least specific first, to { <lower-case name> = { name, value }; } of the headers they decide.
  decide =
    sections:
    lib.filterAttrs (_: header: header.value != null) (lib.mergeAttrsList (map byLowerName sections));
  byLowerName =
    section:
    lib.mapAttrs (
      key: headers:
      lib.throwIf (lib.any (header: header.value != (lib.head headers).value) headers)
        "A section of the header policy gives ${key} different values under different spellings."
        (lib.head headers)
    ) (lib.groupBy (header: lib.toLower header.name) (lib.attrsToList section));

  everywhere = decide [ policy.everywhere ];

  # Most specific first, since a map takes the first pattern that matches.
  siteScopes =
    domain: site:
    let
      paths = lib.sortOn lib.stringLength (lib.attrNames site.paths);
      covers = path: outer: outer == path || lib.hasSuffix "/" outer && lib.hasPrefix outer path;
      scope = pattern: covering: {
        inherit domain;
        pattern = "~^${lib.escapeRegex (lib.toLower domain)} ${pattern}";
        headers = decide (
          [
            policy.everywhere
            site.headers
          ]
          ++ map (path: site.paths.${path}) covering
        );
      };
      # Unlike $, this doesn't match before a final newline.
      end = path: lib.optionalString (!lib.hasSuffix "/" path) "(?![\\s\\S])";
      pathScope = path: scope (lib.escapeRegex path + end path) (lib.filter (covers path) paths);
    in
    map pathScope (lib.reverseList paths) ++ [ (scope "" [ ]) ];

  scopes = lib.imap1 (index: scope: scope // { id = toString index; }) (
    lib.concatLists (lib.mapAttrsToList siteScopes (lib.intersectAttrs sites policy.sites))
  );
  allScopes = scopes ++ [
    {
      id = "0";
      headers = everywhere;
    }
  ];
  decidedAnywhere = lib.mergeAttrsList (map (scope: scope.headers) allScopes);

  # Adding headers. One whose value comes out empty isn't sent.

  valueMap =
    key: target: valueIn:
    let
      byScope =
        target:
        mkMap "$edge_scope" target ''""'' (
          lib.concatMap (
            scope: lib.optional (lib.isString (valueIn scope)) "${scope.id} ${literal (valueIn scope)};"
          ) allScopes
        );
    in
    if key == hsts then
      byScope "${target}_tls" + mkMap "$scheme" target ''""'' [ "https ${target}_tls;" ]
    else
      byScope target;

  policyHeader = key: header: ''
    ${valueMap key (variable "policy" key) (scope: scope.headers.${key}.value or null)}
    add_header ${quote header.name} ${variable "policy" key} always;
  '';

  routeHeader =
    name: value:
    let
      key = lib.toLower name;
      contested = decidedAnywhere ? ${key} || key == hsts;
      target = variable "route" "${key}:${value}";
    in
    {
      directive = "add_header ${name} ${if contested then target else ''"${value}"''};";
      maps = lib.optional contested (
        valueMap key target (scope: if scope.headers ? ${key} then null else value)
      );
    };
  routeHeaders = route: lib.mapAttrsToList routeHeader route.headers;
  routeMaps = lib.pipe (lib.attrValues sites) [
    (lib.concatMap (site: lib.attrValues site.routes))
    (lib.concatMap routeHeaders)
    (lib.concatMap (header: header.maps))
    lib.unique
  ];

  # Removing the back end's headers

  clear = lib.concatMapAttrsStringSep "" (
    key: header:
    # headers-more special-cases Cache-Control: make sure there is one to clear, lest it leave an empty one.
    lib.optionalString (key == "cache-control") "more_set_headers ${quote "${header.name}: -"};\n"
    + "more_clear_headers ${quote header.name};\n"
  );

  # Extends every virtual host, also those that aren't from the catalogue.
  virtualHost =
    { name, ... }:
    let
      own = lib.filter (scope: scope.domain == name) scopes;
      routes = sites.${name}.routes or { };

      # A location can't undo the server's clearing, so the server clears only what all its scopes decide.
      throughout =
        if own == [ ] then
          everywhere
        else
          lib.foldl' lib.intersectAttrs decidedAnywhere (map (scope: scope.headers) own);
      clearRest = lib.concatMapStrings (
        scope:
        let
          rest = removeAttrs scope.headers (lib.attrNames throughout);
        in
        lib.optionalString (rest != { }) "if ($edge_scope = ${scope.id}) {\n${clear rest}}\n"
      ) own;

      location =
        { name, config, ... }:
        {
          extraConfig = lib.mkMerge [
            # An `if` inherits proxy_pass, root, auth_basic and headers, but would lose try_files.
            # Files need it too, for the headers that an X-Accel-Redirect carries over.
            (lib.mkIf (config.tryFiles == null && config.return == null) (lib.mkBefore clearRest))
            (lib.mkIf (routes ? ${name}) (
              lib.concatLines (map (header: header.directive) (routeHeaders routes.${name}))
            ))
          ];
        };
    in
    {
      options.locations = lib.mkOption { type = lib.types.attrsOf (lib.types.submodule location); };
      config.extraConfig = lib.mkBefore (
        lib.optionalString (own != [ ]) ''
          # A map is evaluated once per request: do it before index, try_files or error_page change the URI.
          set $edge_pinned_scope $edge_scope;
        ''
        + clear throughout
      );
    };
in
{
  options.services.nginx.virtualHosts = lib.mkOption {
    type = lib.types.attrsOf (lib.types.submodule virtualHost);
  };

  # At the http level, the only one that reaches the redirecting servers that forceSSL generates.
  config.services.nginx.commonHttpConfig = ''
    geo $edge_dollar {
      default "$";
    }

    ${mkMap ''"$server_name $uri"'' "$edge_scope" "0" (
      map (scope: "${quote scope.pattern} ${scope.id};") scopes
    )}
    add_header_inherit merge;

    ${lib.concatStrings (lib.mapAttrsToList policyHeader decidedAnywhere)}
    ${lib.concatStrings routeMaps}
  '';
}
