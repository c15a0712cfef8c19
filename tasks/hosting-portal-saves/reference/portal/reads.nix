# All that the files and the hosts read, and that one member's save could have spoilt. Writing the files out for each
# save would cost many times as much. Keep this in step with files/.
{ lib, modelOf }:
members: name:
let
  everybody = modelOf members;

  # For what no other member has a say in.
  alone = modelOf { ${name} = members.${name}; };

  inherit (everybody) redirects sites;

  own = lib.filter (each: each.owner == name);

  # `toJSON` would call it, which nothing can catch. It writes a set that has an `outPath` as just that.
  asJSON =
    value:
    if value ? __toString then
      throw "__toString can't be a name"
    else if value ? outPath then
      asJSON value.outPath
    else if lib.isAttrs value then
      lib.mapAttrs (_: asJSON) value
    else
      value;

  ofSite = site: [
    site.https
    site.private
    site.allow
    site.headers
    site.publishers
    (redirects.prefixes site)
  ];
in
assert alone.members.problems == [ ] && alone.jobs.problems == [ ];
assert lib.all (part: everybody.${part}.problems == [ ]) [
  "keys"
  "domains"
  "sites"
  "zones"
  "repositories"
  "databases"
];
[
  alone.accounts
  alone.keys.all
  (map (job: job.time) alone.jobs.all)
  (asJSON (lib.listToAttrs (map (job: lib.nameValuePair job.name { inherit (job) command environment minutes; }) alone.jobs.all)))
  (map (site: ofSite site) (own sites.live))
  (map (repository: { inherit (repository) description writers readers; }) (own everybody.repositories.all))
  (own everybody.databases.all)
  # A save can change where the others' redirects lead, which of their records count, and who is told of their outages.
  (map redirects.exact sites.live)
  (map (zone: zone.records) everybody.zones.theirs)
  everybody.monitoring.groups
  (everybody.certificates.ofMember members.${name})
]
