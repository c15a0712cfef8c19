# Carries a bridge to other buildings. The far ends are small Linux boxes that the workshop set up by hand.
{
  config,
  lib,
  ip,
  site,
  ...
}:
with lib;
let
  mine = filterAttrs (_: s: s.machine == site.name) config.campus.stretches;

  netdev =
    name: s:
    let
      under = site.links.${s.over};
    in
    nameValuePair "40-vx-${name}" {
      netdevConfig = {
        Name = "vx-${name}";
        Kind = "vxlan";
        MTUBytes = "1500";
        # So that the device is made anew, and forgets a former peer.
        Description = "${s.bridge} to ${concatStringsSep ", " s.peers}";
      };
      vxlanConfig = {
        VNI = s.id;
        Local = ip.nth under.net.ipv4 under.host;
        DestinationPort = defaultTo 8472 s.port;
        MacLearning = true;
        Independent = true;
      };
    };

  network =
    name: s:
    nameValuePair "40-vx-${name}" {
      name = "vx-${name}";
      networkConfig.Bridge = s.bridge;
      bridgeFDBs = map (peer: {
        MACAddress = "00:00:00:00:00:00";
        Destination = peer;
      }) s.peers;
    };
in
{
  systemd.network.netdevs = mapAttrs' netdev mine;
  systemd.network.networks = mapAttrs' network mine;

  campus.listens = mapAttrs' (
    name: s:
    nameValuePair "stretch-${name}" {
      from = s.peers;
      udp = [ (defaultTo 8472 s.port) ];
    }
  ) mine;
}
