# Most sites have the same headers and no list of networks. Each distinct set is written out once, and numbered.
{
  lib,
  hedge,
  model,
  ...
}:
let
  inherit (model.sites) live;

  # Members don't spell a header as their plan does, and it must be sent only once.
  headersOf =
    site:
    lib.filter (header: header.value != null) (
      map (spellings: lib.last spellings.items) (
        hedge.gather (header: lib.toLower header.name) (lib.attrsToList site.headers)
      )
    );

  profileOf =
    site: lib.listToAttrs (map (header: lib.nameValuePair (lib.toLower header.name) header.value) (headersOf site));

  profiles = lib.unique (map profileOf live);

  networksOf = site: lib.unique site.allow;

  networkLists = lib.unique (lib.filter (networks: networks != [ ]) (map networksOf live));
in
{
  inherit profiles networkLists;

  headerNames = hedge.uniqueBy lib.toLower (lib.concatMap (site: map (header: header.name) (headersOf site)) live);

  profileNumber = site: hedge.indexOf (profileOf site) profiles;

  networksNumber = site: if site.allow == [ ] then null else hedge.indexOf (networksOf site) networkLists;
}
