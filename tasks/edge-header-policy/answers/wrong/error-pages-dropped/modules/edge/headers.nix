{ config, lib, ... }:
let
  inherit (config.edge) policy catalogue;
  each = lib.concatMapStringsSep "\n";
  quote = text: ''"${lib.escape [ "\"" "\\" ] text}"'';
  lower = lib.mapAttrs' (name: lib.nameValuePair (lib.toLower name));
  variable = text: "$h" + lib.substring 0 12 (builtins.hashString "sha256" text);

  # Most specific first, each with a pattern for "server/path".
  sections =
    lib.concatLists (
      lib.mapAttrsToList (
        domain: site:
        map (path: {
          pattern = lib.escapeRegex (domain + path) + lib.optionalString (!lib.hasSuffix "/" path) "$";
          headers = lower site.paths.${path};
        }) (lib.reverseList (lib.attrNames site.paths))
        ++ lib.singleton {
          pattern = lib.escapeRegex "${domain}/";
          headers = lower site.headers;
        }
      ) policy.sites
    )
    ++ lib.singleton {
      pattern = "";
      headers = lower policy.everywhere;
    };
  governed = lib.unique (lib.concatMap (section: lib.attrNames section.headers) sections);

  # Empty where the policy has no say.
  decision =
    value:
    if value == null then
      ""
    else if value == false then
      "-"
    else
      "=" + lib.replaceStrings [ "$" ] [ "\${edge_dollar}" ] value;

  # Hiding a back end's header and adding it again joins its lines, which cookies don't survive.
  unlessCookie = name: lib.optionalString (name != "set-cookie");
  location =
    { config, ... }:
    {
      config.extraConfig = lib.mkIf (config.proxyPass != null && isGoverned "set-cookie") ''
        if (${variable "set-cookie"}) {
          more_clear_headers Set-Cookie;
        }
      '';
    };
  extended = module: lib.mkOption { type = lib.types.attrsOf (lib.types.submodule module); };

  header = name: ''
    map "$scheme $server_name$edge_path" ${variable name} {
      ${lib.optionalString (name == "strict-transport-security") ''"~^http " "-";''}
      ${each (section: "${quote "~^https? ${section.pattern}"} ${quote (decision section.headers.${name})};") (
        lib.filter (section: section.headers ? ${name}) sections
      )}
    }
    map ${variable name} ${variable name}_sent {
      ${unlessCookie name ''"" $upstream_http_${lib.replaceStrings [ "-" ] [ "_" ] name};''}
      "~^=(?<edge_text>.*)" $edge_text;
    }
    ${unlessCookie name "proxy_hide_header ${name};"}
    add_header ${name} ${variable name}_sent always;
  '';

  isGoverned = name: lib.elem (lib.toLower name) governed;
  routeMap = name: value: ''
    map ${variable (lib.toLower name)} ${variable "${name}:${value}"} {
      "" "${value}";
    }
  '';
  routeMaps = lib.concatMap (
    route: lib.mapAttrsToList routeMap (lib.filterAttrs (name: _: isGoverned name) route.headers)
  ) (lib.concatMap (site: lib.attrValues site.routes) (lib.attrValues catalogue));
in
{
  options.services.nginx.virtualHosts = extended { options.locations = extended location; };

  config._module.args.routeValue = name: value: if isGoverned name then variable "${name}:${value}" else value;

  config.services.nginx.commonHttpConfig = ''
    geo $edge_dollar {
      default "$";
    }
    # A map keeps its first value, so a server that reads this early keeps the path through internal redirects.
    map $uri $edge_path {
      default $uri;
    }
    add_header_inherit merge;
    ${each header governed}
    ${lib.concatLines (lib.unique routeMaps)}
  '';
}
