# This machine's addresses and routes, for either way of configuring them.
{
  config,
  lib,
  ip,
  site,
}:
with lib;
let
  routes = config.campus.routes.${site.name} or [ ];
  reaches = via: l: l.on == null && any (p: ip.contains p via) (site.prefixesOf l.network);
in
rec {
  v4 =
    l:
    map (n: {
      address = ip.nth l.net.ipv4 n;
      # A second face must not attract its parent's traffic.
      prefixLength = if l.on != null then 32 else (ip.parse l.net.ipv4).prefixLength;
    }) ([ l.host ] ++ l.aliases);

  speaks6 = l: l.net.ipv6 != null && l.on == null && !l.dhcp;

  v6 = l: {
    address = ip.nth6 l.net.ipv6 l.host;
    prefixLength = 64;
  };

  way = site.links.${site.self.gateway};

  discarded = filter (r: r.discard) routes;
  routed = filter (r: !r.discard) routes;

  linkOf =
    r:
    if r.link != null then
      r.link
    else
      findFirst (name: reaches r.via site.links.${name})
        (throw "${site.name} has no link on which ${r.via} is; give the route to ${r.to} a `link`.")
        (attrNames site.links);

  isOffLink = r: r.via != null && !reaches r.via site.links.${linkOf r};
}
