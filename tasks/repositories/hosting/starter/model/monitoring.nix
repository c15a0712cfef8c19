# What the vault asks the edges for, and whom it tells.
{
  lib,
  hedge,
  model,
  ...
}:
let
  contactsOf =
    site: hedge.uniqueBy lib.toLower (lib.concatMap (name: model.members.byName.${name}.contacts) site.publishers);

  # In the order in which an edge decides.
  expected =
    site:
    let
      redirect = model.redirects.at site (lib.head (lib.splitString "?" site.monitor.path));
    in
    if site.allow != [ ] then
      403
    else if redirect != null then
      redirect.status
    else if site.private then
      401
    else
      200;

  targets = map (site: {
    site = site.id;
    host = site.address;
    inherit (site.monitor) path minutes;
    status = expected site;
    contacts = contactsOf site;
  }) (lib.filter (site: site.monitor.enable) model.sites.live);
in
{
  # The prober spreads each group's targets over its interval.
  groups = map (group: {
    minutes = group.key;
    targets = map (target: removeAttrs target [ "minutes" ]) group.items;
  }) (hedge.gather (target: target.minutes) targets);
}
