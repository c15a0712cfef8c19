# Carries a bridge to other buildings. The far ends are small Linux boxes that the workshop set up by hand.
{
  config,
  pkgs,
  lib,
  ip,
  site,
  ...
}:
with lib;
let
  mine = filterAttrs (_: s: s.machine == site.name) config.campus.stretches;

  unit =
    name: s:
    let
      dev = "vx-${name}";
      under = site.links.${s.over};
      bridge = [ "${s.bridge}-netdev.service" ];
    in
    nameValuePair "stretch-${name}" {
      description = "${s.bridge} to ${concatStringsSep ", " s.peers}";
      wantedBy = bridge;
      partOf = bridge;
      after = bridge;
      path = [ pkgs.iproute2 ];
      serviceConfig = {
        Type = "oneshot";
        RemainAfterExit = true;
      };
      script = ''
        ip link del ${dev} 2>/dev/null || true
        ip link add ${dev} mtu 1500 type vxlan id ${toString s.id} local ${ip.nth under.net.ipv4 under.host} \
          ${optionalString (s.port != null) "dstport ${toString s.port}"}
        for peer in ${toString s.peers}; do
          bridge fdb append 00:00:00:00:00:00 dev ${dev} dst "$peer"
        done
        ip link set ${dev} master ${s.bridge} up
      '';
      postStop = "ip link del ${dev} || true";
    };
in
{
  systemd.services = mapAttrs' unit mine;

  campus.listens = mapAttrs' (
    name: s:
    nameValuePair "stretch-${name}" {
      from = s.peers;
      udp = [ (defaultTo 8472 s.port) ];
    }
  ) mine;
}
