# The records of each domain that our name servers answer for.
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

  edges = map (host: host.public) (fleet.withRole "edge");

  records = ttl: type: name: map (value: { inherit name type value ttl; });

  nameServers = ttl: name: records ttl "NS" name (map (server: "${server}.") fleet.nameServers);

  belongsTo =
    domain: name:
    let
      found = domains.enclosing name;
    in
    found != null && found.name == domain.name;

  absolute =
    domain: name:
    if name == "@" then
      domain.name
    else if hasSuffix "." name then
      names.normal name
    else
      "${toLower name}.${domain.name}";

  written =
    domain:
    map (record: {
      inherit (record) type value;
      name = absolute domain record.name;
      ttl = if record.ttl == null then domain.ttl else record.ttl;
    }) domain.records;

  zoneOf = name: (domains.enclosing name).name or "";

  siteNamesIn = groupBy zoneOf (concatMap (site: site.own) model.sites.all);

  childrenOf = groupBy (child: zoneOf (names.parent child.name)) hosted;

  recordsOf =
    domain:
    let
      # What lies in a part that has been handed on would never be asked for.
      own = filter (record: belongsTo domain record.name) (written domain);
      has = types: name: any (record: record.name == name && elem record.type types) own;

      siteNames = siteNamesIn.${domain.name} or [ ];
      # A member's own address record wins. That is how a site is moved away, or prepared before it moves in.
      pointed = filter (name: !has [ "A" "AAAA" "CNAME" ] name) siteNames;

      mail = imap1 (rank: host: "${toString (10 * rank)} ${names.normal host}.") domain.mail;

      children = childrenOf.${domain.name} or [ ];
    in
    nameServers domain.ttl domain.name
    ++ own
    ++ concatMap (name: records (min 300 domain.ttl) "A" name edges) pointed
    ++ optionals (!has [ "MX" ] domain.name) (records domain.ttl "MX" domain.name mail)
    ++ concatMap (child: nameServers child.ttl child.name) children;

  # The records of one name and type must have one TTL.
  tidy =
    all:
    sort
      (
        a: b:
        let
          order = names.compareNames a.name b.name;
        in
        if order == 0 then a.type < b.type else order < 0
      )
      (
        map (set: {
          inherit (set.key) name type;
          ttl = (hedge.leastBy (record: record.ttl) set.items).ttl;
          values = unique (map (record: record.value) set.items);
        }) (hedge.gather (record: { inherit (record) name type; }) all)
      );

  ours = {
    name = fleet.domain;
    sets = tidy (
      nameServers 3600 fleet.domain
      ++ concatLists (zipListsWith (server: edge: records 3600 "A" server [ edge ]) fleet.nameServers edges)
      ++ records 300 "A" "edge.${fleet.domain}" edges
      ++ records 300 "A" "*.${fleet.pages}" edges
      ++ records 3600 "A" "shell.${fleet.domain}" [ fleet.hosts.shell1.public ]
    );
  };

  hosted = filter (domain: domain.dns) domains.all;

  theirs = map (domain: rec {
    inherit (domain) name;
    records = recordsOf domain;
    sets = tidy records;
  }) hosted;

  strays =
    domain:
    map (record: "${domain.name} has a record for ${record.name}, which is outside it") (
      filter (record: !names.within domain.name record.name) (written domain)
    );

  crowded =
    zone:
    map (record: "${record.name} is a CNAME, so it can have no other record") (
      filter (
        record:
        record.type == "CNAME"
        && any (other: other.name == record.name && (other.type != "CNAME" || other.value != record.value)) zone.records
      ) zone.records
    );
in
{
  inherit theirs;

  all = sort (a: b: names.compareNames a.name b.name < 0) ([ ours ] ++ theirs);

  problems = concatMap strays hosted ++ concatMap crowded theirs;
}
