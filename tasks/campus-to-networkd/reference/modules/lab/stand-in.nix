# Devices with `behind` believe that they are still plugged into the wall, and so does everybody else.
{
  config,
  lib,
  site,
  ...
}:
let
  moved = lib.filterAttrs (_: device: device.behind != null) config.campus.devices;

  wall = device: lib.attrNames (lib.filterAttrs (_: link: link.network == device.network) site.links);

  standIn =
    name: device:
    map (link: { "40-${link}".networkConfig.IPv4ProxyARP = true; }) (wall device ++ [ device.behind ])
    ++ [ { "40-${device.behind}".routes = [ { Destination = "${site.address.${name}}/32"; } ]; } ];

  # Said for every link, or else it would stay on when the last device has gone.
  otherwise = lib.mapAttrs' (name: _: lib.nameValuePair "40-${name}" { networkConfig.IPv4ProxyARP = lib.mkDefault false; });
in
{
  systemd.network.networks = lib.mkMerge ([ (otherwise site.links) ] ++ lib.concatLists (lib.mapAttrsToList standIn moved));
}
