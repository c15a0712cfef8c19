# Sites that have been reorganised a few times have long chains of redirects. We send visitors to the end at once.
{
  lib,
  hedge,
  model,
  ...
}:
with lib;
let
  isPrefix = rule: hasSuffix "/*" rule.from;

  # Each site's rules, worked out once.
  tables = listToAttrs (map (site: nameValuePair site.id (tableOf site)) model.sites.all);

  tableOf =
    site:
    let
      # nginx compares a map's keys without regard to case, and refuses a map that has one twice.
      rules = partition isPrefix (hedge.uniqueBy (rule: rule.key) (map (rule: rule // { key = toLower rule.from; }) site.redirects));
    in
    {
      byPath = listToAttrs (map (rule: nameValuePair (builtins.unsafeDiscardStringContext rule.key) rule) rules.wrong);
      exact = map (shorten site) rules.wrong;
      # The longest first, since nginx takes the first pattern that matches.
      prefixes = sort (a: b: stringLength a.from > stringLength b.from) (
        map (rule: rule // { from = removeSuffix "*" rule.from; }) rules.right
      );
    };

  exactRule = site: path: tables.${site.id}.byPath.${builtins.unsafeDiscardStringContext (toLower path)} or null;

  # Where a target lies, if that is with us: { site, path }.
  locate =
    site: target:
    let
      url = builtins.match "https?://([^/?#]+)(/.*)?" target;
      other = model.sites.serving (hedge.names.normal (head url));
    in
    if hasPrefix "/" target then
      {
        inherit site;
        path = target;
      }
    else if url == null || other == null then
      null
    else
      {
        site = other;
        path = if last url == null then "/" else last url;
      };

  # What a closed site redirects to is its own business.
  mayFollow = origin: site: site.id == origin.id || (site.active && !site.private && site.allow == [ ]);

  isPermanent = status: status == 301 || status == 308;

  follow =
    origin: passed: site: rule:
    let
      here = "${site.id}:${rule.key}";
      place = locate site rule.to;
      next = if place != null && mayFollow origin place.site then exactRule place.site place.path else null;
      rest = follow origin (passed ++ [ here ]) place.site next;
    in
    if elem here passed then
      throw "these redirects go round in a circle: ${concatStringsSep " -> " (passed ++ [ here ])}"
    else if next == null then
      {
        to = if hasPrefix "/" rule.to && site.id != origin.id then "https://${site.address}${rule.to}" else rule.to;
        permanent = isPermanent rule.status;
      }
    else
      {
        inherit (rest) to;
        permanent = isPermanent rule.status && rest.permanent;
      };

  # Browsers remember a permanent redirect, so a chain is only as permanent as its weakest link.
  temporary = {
    "301" = 302;
    "308" = 307;
  };

  shorten =
    site: rule:
    let
      end = follow site [ ] site rule;
    in
    {
      inherit (rule) from;
      inherit (end) to;
      status = if end.permanent then rule.status else temporary.${toString rule.status} or rule.status;
    };
in
rec {
  exact = site: tables.${site.id}.exact;

  prefixes = site: tables.${site.id}.prefixes;

  # The redirect that a request for a path gets, or null.
  at =
    site: path:
    findFirst (rule: toLower rule.from == toLower path) (findFirst (
      rule: hasPrefix rule.from path
    ) null (prefixes site)) (exact site);
}
