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

  all = concatMap (
    member:
    mapAttrsToList (
      name: domain:
      domain
      // {
        name = names.normal name;
        owner = member.name;
      }
    ) member.domains
  ) model.members.current;

  byName = listToAttrs (map (domain: nameValuePair domain.name domain) all);

  # The innermost domain that a name lies in, or null. Members hand each other parts of their domains.
  enclosing = name: byName.${name} or (if name == "" then null else enclosing (names.parent name));

  mayUse = member: domain: domain.owner == member || elem member (model.grants.expand domain.sharedWith);

  problemsOf =
    domain:
    let
      above = enclosing (names.parent domain.name);
    in
    if builtins.match "([a-z0-9-]+\\.)+[a-z0-9-]+" domain.name == null then
      [ "${domain.owner}: ${domain.name} is not a domain" ]
    else if names.within fleet.domain domain.name then
      [ "${domain.owner}: ${domain.name} is the co-op's own" ]
    else
      optional (
        above != null && !mayUse domain.owner above
      ) "${domain.owner}: ${domain.name} is part of ${above.name}, which ${above.owner} doesn't share with it";
in
{
  inherit all enclosing mayUse;

  isDomain = name: byName ? ${name};

  problems =
    map (clash: "${clash.key} is listed by ${concatMapStringsSep " and " (domain: domain.owner) clash.items}") (
      hedge.clashes (domain: domain.name) all
    )
    ++ concatMap problemsOf all;
}
