# The header policy (docs/policy.md), and the routes' own headers, which give way to it.
#
# Each request falls in one scope: the most specific section that applies to it. Where the
# scope decides a header, more_clear_headers drops the back end's copy, and add_header,
# which runs later, adds ours unless it is empty. No locations are added, since that would
# change how requests are routed.
{ config, lib, ... }:
let
  inherit (config.edge) policy;
  sites = lib.filterAttrs (_: site: site.edge == config.networking.hostName) config.edge.catalogue;
  lines = f: list: lib.concatLines (map f list);
  id = value: lib.substring 0 12 (builtins.hashString "sha256" (builtins.toJSON value));

  # Scopes

  byLowerName = lib.mapAttrs' (name: lib.nameValuePair (lib.toLower name));
  everywhere = byLowerName policy.everywhere;
  decides = headers: name: headers.${name} or null != null;

  # Most specific first. The path "" is the site as a whole.
  siteScopes = lib.mapAttrs (
    domain: _:
    let
      sections = (policy.sites.${domain}.paths or { }) // {
        "" = policy.sites.${domain}.headers or { };
      };
      paths = lib.sortOn (path: -lib.stringLength path) (lib.attrNames sections);
      isTree = path: path == "" || lib.hasSuffix "/" path;
      covers = path: outer: outer == path || isTree outer && lib.hasPrefix outer path;
    in
    lib.imap0 (n: path: {
      name = "${id domain}_${toString n}";
      pattern = "^${regex (lib.toLower domain)}:${regex path}${lib.optionalString (!isTree path) ":$"}";
      headers = lib.foldr (outer: headers: headers // byLowerName sections.${outer}) everywhere (
        lib.filter (covers path) paths
      );
    }) paths
  ) sites;
  scopes = lib.concatLists (lib.attrValues siteScopes);

  decided = headers: lib.filter (decides headers) (lib.attrNames headers);
  decidedThroughout =
    domain:
    lib.filter (name: lib.all (scope: decides scope.headers name) siteScopes.${domain}) (
      decided (lib.last siteScopes.${domain}).headers
    );

  # From lower case to the policy's spelling.
  spelling = byLowerName (
    lib.mapAttrs (name: _: name) (
      lib.mergeAttrsList (
        [ policy.everywhere ]
        ++ lib.concatMap (site: [ site.headers ] ++ lib.attrValues site.paths) (lib.attrValues policy.sites)
      )
    )
  );
  names = lib.unique (lib.concatMap decided ([ everywhere ] ++ map (scope: scope.headers) scopes));

  # Quoting

  regex =
    let
      special = lib.stringToCharacters " !\"#$%&'()*+,;<=>?@[\\]^`{|}~";
    in
    lib.replaceStrings ([ "." ] ++ special) (
      [ "\\." ] ++ map (c: "\\x${lib.toHexString (lib.strings.charToInt c)}") special
    );

  # nginx has no escape for $, and the formatter that NixOS runs over nginx.conf edits
  # spaces and semicolons even in strings. Variables carry these through.
  quote =
    text:
    let
      fragile = {
        "$" = "\${edge_dollar}";
        "  " = " \${edge_space}";
      }
      // lib.optionalAttrs (lib.hasInfix " ;" text || lib.hasInfix "\"" text) {
        ";" = "\${edge_semicolon}";
      };
    in
    builtins.toJSON (lib.replaceStrings (lib.attrNames fragile) (lib.attrValues fragile) text);

  # Directives

  # Defines a variable that holds header `name`'s value, given the headers of a scope.
  valueMap =
    variable: name: someScopes: valueIn:
    let
      isHsts = lib.toLower name == "strict-transport-security";
      default = valueIn everywhere;
    in
    ''
      map $edge_scope ${variable}${lib.optionalString isHsts "_tls"} {
        default ${quote default};
        ${lines (scope: "${scope.name} ${quote (valueIn scope.headers)};") (
          lib.filter (scope: valueIn scope.headers != default) someScopes
        )}
      }
    ''
    + lib.optionalString isHsts ''
      map $scheme ${variable} {
        default "";
        https ${variable}_tls;
      }
    '';

  policyVariable = name: "$edge_policy_${id name}";
  policyMaps = lines (
    name:
    valueMap (policyVariable name) name scopes (
      headers: if lib.isString (headers.${name} or null) then headers.${name} else ""
    )
  ) names;
  addPolicy = lines (name: "add_header ${spelling.${name}} ${policyVariable name} always;") names;

  routeHeaders =
    domain: route:
    lib.mapAttrsToList (name: value: {
      inherit domain name value;
      variable = "$edge_route_${
        id [
          domain
          name
          value
        ]
      }";
    }) route.headers;
  routeMaps =
    lines
      (
        header:
        valueMap header.variable header.name siteScopes.${header.domain} (
          headers: if decides headers (lib.toLower header.name) then "" else header.value
        )
      )
      (
        lib.unique (
          lib.concatMap (domain: lib.concatMap (routeHeaders domain) (lib.attrValues sites.${domain}.routes)) (
            lib.attrNames sites
          )
        )
      );

  clear = lines (
    name:
    # headers-more treats Cache-Control specially; clearing an absent one may leave it empty.
    lib.optionalString (name == "cache-control") "more_set_headers \"Cache-Control: none\";\n"
    + "more_clear_headers ${spelling.${name}};"
  );

  location =
    domain: route:
    # Repeated rather than merged for the sake of gixy, which checks nginx.conf when it is built.
    lib.optionalString (route.headers != { }) ''
      add_header_inherit on;
      ${addPolicy}
      ${lines (header: "add_header ${header.name} ${header.variable};") (routeHeaders domain route)}
    ''
    # Headers that are decided for only a part of the site. Elsewhere the back end's must pass
    # untouched, repeated ones too. Files can carry them as well, after an X-Accel-Redirect.
    # An `if` inherits proxy_pass and root, but not try_files.
    + lib.optionalString (route.redirect == null && !route.singlePage) (
      lib.concatMapStrings (
        scope:
        let
          rest = lib.subtractLists (decidedThroughout domain) (decided scope.headers);
        in
        lib.optionalString (rest != [ ]) ''
          if ($edge_scope = ${scope.name}) {
            ${clear rest}
          }
        ''
      ) siteScopes.${domain}
    );
in
{
  # For every virtual host, also those that aren't from the catalogue. This can't be
  # in the http block, as a site couldn't take it back for a `null`.
  options.services.nginx.virtualHosts = lib.mkOption {
    type = lib.types.attrsOf (
      lib.types.submodule (
        { name, ... }:
        {
          config.extraConfig = clear (if sites ? ${name} then decidedThroughout name else decided everywhere);
        }
      )
    );
  };

  config.services.nginx = {
    # In the http block, to reach the redirecting servers that forceSSL makes as well.
    commonHttpConfig = ''
      geo $edge_dollar {
        default "$";
      }
      geo $edge_space {
        default " ";
      }
      geo $edge_semicolon {
        default ";";
      }

      map "$server_name:$uri:" $edge_scope {
        default everywhere;
        ${lines (scope: ''"~${scope.pattern}" ${scope.name};'') scopes}
      }
      ${policyMaps}
      ${routeMaps}

      add_header_inherit merge;
      ${addPolicy}
    '';

    virtualHosts = lib.mapAttrs (domain: site: {
      # A map keeps its first result. Ask now, before try_files, index or error_page change $uri.
      extraConfig = "set $edge_first_scope $edge_scope;";
      locations = lib.mapAttrs (_: route: { extraConfig = location domain route; }) (
        removeAttrs site.routes [ "/_errors/" ]
      );
    }) sites;
  };
}
