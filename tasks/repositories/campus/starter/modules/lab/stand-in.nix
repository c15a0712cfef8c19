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
    lib.genAttrs (wall device) (_: {
      proxyARP = true;
    })
    // {
      ${device.behind} = {
        proxyARP = true;
        ipv4.routes = [
          {
            address = site.address.${name};
            prefixLength = 32;
          }
        ];
      };
    };
in
{
  networking.interfaces = lib.mkMerge (lib.mapAttrsToList standIn moved);
}
