# Which names go on which certificate. Members don't share one, and a site's names stay together if they fit.
{
  lib,
  hedge,
  model,
  ...
}:
with lib;
let
  inherit (hedge) names;

  # One name that no longer points at us fails the whole order, so they are kept small.
  capacity = 8;

  # A wildcard has to be proved through DNS.
  canOrder = name: !names.isWildcard name || (model.domains.enclosing name).dns;

  place =
    certificates: group:
    let
      roomy = lists.findFirstIndex (held: length held + length group <= capacity) null certificates;
    in
    if roomy == null then
      certificates ++ [ group ]
    else
      imap0 (index: held: if index == roomy then held ++ group else held) certificates;

  ofMember =
    member:
    let
      sites = filter (site: site.owner == member.name) model.sites.live;
      orderable = filter canOrder (concatMap (site: site.own) sites);
      isCovered = name: any (pattern: names.certifies pattern name) orderable;
      groups = concatMap (
        site: hedge.chunks capacity (filter (name: elem name orderable && !isCovered name) site.own)
      ) sites;
    in
    imap1 (number: held: {
      id = "${member.name}.${toString number}";
      names = held;
      contact = head member.contacts;
    }) (foldl' place [ ] groups);
in
rec {
  all = concatMap ofMember model.members.active;

  # `hosted` if our name servers answer for all of its names.
  toOrder = map (each: each // { hosted = lib.all (name: (model.domains.enclosing name).dns) each.names; }) all;
}
