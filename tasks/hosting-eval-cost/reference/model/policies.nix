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

  sent = lib.listToAttrs (map (site: lib.nameValuePair site.id (headersOf site)) live);

  profileOf = lib.mapAttrs (
    _: headers: lib.listToAttrs (map (header: lib.nameValuePair (lib.toLower header.name) header.value) headers)
  ) sent;

  profiles = hedge.uniqueBy builtins.toJSON (map (site: profileOf.${site.id}) live);
  numberOfProfile = hedge.numbering profiles;

  networksOf = site: lib.unique site.allow;

  networkLists = lib.unique (lib.filter (networks: networks != [ ]) (map networksOf live));
  numberOfNetworks = hedge.numbering networkLists;
in
{
  inherit profiles networkLists;

  headerNames = hedge.uniqueBy lib.toLower (lib.concatMap (site: lib.catAttrs "name" sent.${site.id}) live);

  profileNumber = site: numberOfProfile profileOf.${site.id};

  networksNumber = site: if site.allow == [ ] then null else numberOfNetworks (networksOf site);
}
