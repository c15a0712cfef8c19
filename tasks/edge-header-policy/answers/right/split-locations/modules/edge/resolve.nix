# What the policy decides where. Header names are in lower case throughout.
{ config, lib }:
let
  inherit (config.edge) policy catalogue;
  lower = lib.mapAttrs' (name: lib.nameValuePair (lib.toLower name));
in
rec {
  sites = lib.filterAttrs (
    domain: _: (catalogue.${domain}.edge or null) == config.networking.hostName
  ) policy.sites;

  # A path sorts after the directories above it, so these go from general to specific.
  paths = domain: lib.attrNames (sites.${domain}.paths or { });
  isDirectory = lib.hasSuffix "/";
  contains = path: section: isDirectory section && lib.hasPrefix section path;

  # The headers that the policy has a say in, given which of the site's paths apply.
  decide =
    domain: applies:
    lib.filterAttrs (_: value: value != null) (
      lib.mergeAttrsList (
        map lower (
          [
            policy.everywhere
            (sites.${domain}.headers or { })
          ]
          ++ map (path: sites.${domain}.paths.${path}) (lib.filter applies (paths domain))
        )
      )
    );
  everywhere = lib.filterAttrs (_: value: value != null) (lower policy.everywhere);
  forSite = domain: decide domain (_: false);
  at = domain: path: decide domain (section: section == path || contains path section);
  # For the paths that start with a prefix, short of a more specific section.
  below = domain: prefix: decide domain (contains prefix);

  # The names that it has a say in on every path of a server.
  throughout =
    domain:
    lib.filter (name: lib.all (path: at domain path ? ${name}) (paths domain)) (
      lib.attrNames (forSite domain)
    );

  # From each name to a way that the policy spells it.
  spelling = lib.listToAttrs (
    map (name: lib.nameValuePair (lib.toLower name) name) (
      lib.concatMap lib.attrNames (
        [ policy.everywhere ]
        ++ lib.concatMap (site: [ site.headers ] ++ lib.attrValues site.paths) (lib.attrValues sites)
      )
    )
  );
}
