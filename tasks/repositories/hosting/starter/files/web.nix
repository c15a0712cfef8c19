{
  lib,
  hedge,
  model,
  ...
}:
let
  inherit (hedge.text) nginxMap;
  inherit (model.sites) live;
in
{
  # An edge asks for a site by its id. Only an id from this map becomes part of a path.
  "web-maps.conf" =
    nginxMap {
      from = "$host";
      to = "$site";
    } (map (site: [ site.id site.id ]) live)
    + nginxMap {
      from = "$site";
      to = "$site_not_found";
      default = "/etc/hedgerow/not-found.html";
    } (map (site: [ site.id "${site.notFound}" ]) (lib.filter (site: site.notFound != null) live));
}
