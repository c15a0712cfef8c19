{
  config,
  lib,
  ip,
  site,
  ...
}:
with lib;
let
  routes = config.campus.routes.${site.name} or [ ];
  inherit (partition (r: r.discard) routes) right wrong;

  reaches = via: l: l.on == null && any (p: ip.contains p via) (site.prefixesOf l.network);

  linkOf =
    r:
    if r.link != null then
      r.link
    else
      findFirst (name: reaches r.via site.links.${name})
        (throw "${site.name} has no link on which ${r.via} is; give the route to ${r.to} a `link`.")
        (attrNames site.links);

  entry = r: {
    ${linkOf r}.${ip.family r.to}.routes = [
      (
        ip.parse r.to
        // {
          inherit (r) via;
          options =
            optionalAttrs (r.metric != null) { metric = toString r.metric; }
            // optionalAttrs (r.mtu != null) { mtu = toString r.mtu; }
            // optionalAttrs (r.via != null && !reaches r.via site.links.${linkOf r}) { onlink = ""; };
        }
      )
    ];
  };
in
{
  networking.interfaces = mkMerge (map entry wrong);

  # These belong to no interface. Protocol 67 is ours, so that we find them again.
  networking.localCommands = ''
    ip -4 route flush proto 67 || true
    ip -6 route flush proto 67 || true
    ${concatMapStrings (r: ''
      ip route replace unreachable ${r.to} metric ${toString (defaultTo 4000 r.metric)} proto 67
    '') right}
  '';
}
