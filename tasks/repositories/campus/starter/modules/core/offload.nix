# The cluster's traffic to the outside goes through the transfer node, which has its own fibre.
{ config, pkgs, ... }:
let
  cluster = config.campus.networks.cluster.ipv4;
in
{
  systemd.services.cluster-offload = {
    description = "Cluster traffic by way of the transfer node";
    wantedBy = [ "network-setup.service" ];
    after = [ "network-setup.service" ];
    path = [ pkgs.iproute2 ];
    serviceConfig = {
      Type = "oneshot";
      RemainAfterExit = true;
    };
    script = ''
      ip route replace default via 10.20.1.40 table 40
      ip route replace throw 10.20.0.0/16 table 40
      ip rule add pref 400 from ${cluster} lookup 40
    '';
    preStop = ''
      ip rule del pref 400
      ip route flush table 40
    '';
  };
}
