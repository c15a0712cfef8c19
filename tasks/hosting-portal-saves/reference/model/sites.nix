# The sites, and which of them gets which name.
{
  lib,
  hedge,
  fleet,
  model,
  ...
}:
with lib;
let
  inherit (hedge) names;
  inherit (model) domains;

  declared = concatMap (
    member:
    map (
      site:
      site
      // {
        id = if site.name == "main" then member.name else "${member.name}-${site.name}";
        owner = member.name;
        inherit (member) active;
        asked = unique (map names.normal site.names);
      }
    ) (hedge.enabled member.sites)
  ) model.members.current;

  claims = zipAttrs (map (site: genAttrs site.asked (_: site)) declared);

  claimants = name: claims.${name};

  # A suspended member's name can be taken over, so that a campaign's site doesn't go dark with it.
  holder = name: findFirst (site: site.active) (head (claimants name)) (claimants name);

  isAskedFor = name: any (pattern: claims ? ${pattern}) (names.patterns name);

  finish =
    site:
    let
      held = filter (name: (holder name).id == site.id) site.asked;
      www = filter (name: !domains.isDomain name && !isAskedFor name) (
        map (name: "www.${name}") (filter domains.isDomain held)
      );
      own = held ++ optionals site.www www;
      served = own ++ [ "${site.id}.${fleet.pages}" ];
      exact = filter (name: !names.isWildcard name) served;
      wished = mapNullable names.normal site.canonical;
    in
    site
    // rec {
      inherit own wished;
      names = served;
      canonical = if elem wished exact then wished else null;
      # The name that we use for it in links and checks.
      address = if canonical != null then canonical else head exact;
      publishers = model.grants.holders site.owner site.publishers;
    };

  all = map finish declared;

  byName = listToAttrs (concatMap (site: map (name: nameValuePair name site) site.names) all);

  # The site that answers for a host name, or null.
  serving = host: byName.${host} or (mapNullable (pattern: byName.${pattern}) (findFirst (pattern: byName ? ${pattern}) null (names.patterns host)));

  nameProblems =
    site: name:
    let
      domain = domains.enclosing name;
      rivals = filter (other: other.active && other.owner != site.owner) (claimants name);
    in
    if domain == null then
      [ "${site.id}: ${name} is in no member's domain" ]
    else if !domains.mayUse site.owner domain then
      [ "${site.id}: ${domain.owner} doesn't share ${domain.name} with ${site.owner}" ]
    else
      optional (site.active && rivals != [ ]) "${site.id}: ${(head rivals).id} wants ${name} too";

  problemsOf =
    site:
    optional (builtins.match "[a-z0-9-]{0,62}[a-z0-9]" site.id == null) "${site.id} can't be part of a host name"
    ++ concatMap (nameProblems site) site.asked
    ++ optional (
      site.active && site.wished != site.canonical
    ) "${site.id}: ${site.wished} is not one of its names, so it can't be the canonical one";
in
{
  inherit all serving;
  byOwner = groupBy (site: site.owner) all;
  live = filter (site: site.active) all;

  problems =
    map (clash: "${concatMapStringsSep " and " (site: site.owner) clash.items} both have a site ${clash.key}") (
      hedge.clashes (site: site.id) declared
    )
    ++ concatMap problemsOf all;
}
