# The edges have one server block. All that differs between sites is looked up in these maps.
{
  lib,
  hedge,
  model,
  ...
}:
with lib;
let
  inherit (hedge.text) lines nginxMap;
  inherit (model) policies redirects sites;

  # A map from the live sites' ids. `value` gives null for a site that has the default.
  bySite =
    to: default: value:
    nginxMap {
      from = "$site";
      inherit to default;
    } (concatMap (site: optional (value site != null) [ site.id (value site) ]) sites.live);

  when = condition: value: if condition then value else null;

  redirectsOf =
    site:
    map (rule: [
      "${site.id}:${rule.from}"
      "${toString rule.status} ${rule.to}"
    ]) (redirects.exact site)
    ++ map (rule: [
      "~^${site.id}:${escapeRegex rule.from}(?<rest>\\S*)$"
      "${toString rule.status} ${if hasSuffix "*" rule.to then removeSuffix "*" rule.to + "$rest" else rule.to}"
    ]) (redirects.prefixes site);

  networkList =
    number: networks:
    lines (
      [
        "geo $networks_${toString number} {"
        "  default 0;"
      ]
      ++ map (network: "  ${network} 1;") networks
      ++ [ "}" ]
    );

  headerMap =
    number: name:
    nginxMap
      {
        from = "$site_profile";
        to = "$header_${toString number}";
      }
      (
        concatLists (
          imap0 (
            index: profile:
            optional (profile ? ${toLower name}) [
              (toString index)
              profile.${toLower name}
            ]
          ) policies.profiles
        )
      );
in
{
  "edge-maps.conf" = concatStringsSep "\n" (
    [
      (nginxMap {
        from = "$host";
        to = "$site";
        hostnames = true;
      } (concatMap (site: map (name: [ name site.id ]) site.names) sites.all))

      (nginxMap {
        from = "$ssl_server_name";
        to = "$certificate";
        default = "pages";
        hostnames = true;
      } (concatMap (certificate: map (name: [ name certificate.id ]) certificate.names) model.certificates.all))

      (nginxMap {
        from = "$site";
        to = "$site_suspended";
      } (map (site: [ site.id "1" ]) (filter (site: !site.active) sites.all)))

      (bySite "$site_canonical" "$host" (site: site.canonical))
      (bySite "$site_scheme" "$scheme" (site: when (site.https == "force") "https"))
      (bySite "$site_realm" "off" (site: when site.private model.members.byName.${site.owner}.name))
      (bySite "$site_admits" "1" (site: mapNullable (number: "$networks_${toString number}") (policies.networksNumber site)))
      (bySite "$site_profile" "" (site: toString (policies.profileNumber site)))

      (nginxMap {
        from = "$site:$uri";
        to = "$site_redirect";
      } (concatMap redirectsOf sites.live))
    ]
    ++ imap0 networkList policies.networkLists
    ++ imap0 headerMap policies.headerNames
  );

  # nginx leaves out a header whose value is empty.
  "edge-headers.conf" = lines (
    imap0 (number: name: "add_header ${hedge.text.nginxString name} $header_${toString number} always;") policies.headerNames
  );

  "certificates.json" = builtins.toJSON model.certificates.all;
}
