{ config, lib, ... }:
let
  inherit (config) site;
in
{
  networking.useDHCP = false;
  networking.useNetworkd = true;

  boot.kernel.sysctl = {
    "net.ipv4.conf.all.forwarding" = true;
    "net.ipv6.conf.all.forwarding" = true;
  };

  systemd.network.networks =
    lib.mapAttrs' (
      name: address:
      lib.nameValuePair "20-${name}" {
        inherit name address;
      }
    ) site.links
    // {
      "10-uplink" = {
        name = site.uplink.interface;
        address = site.uplink.addresses;
        gateway = site.uplink.gateways;
      };
    };

  networking.wireguard.interfaces = lib.mapAttrs (name: tunnel: {
    ips = tunnel.addresses;
    listenPort = tunnel.port;
    privateKeyFile = "/var/lib/wireguard/${name}.key";
    peers = map (peer: {
      inherit (peer) publicKey endpoint;
      allowedIPs = peer.networks;
    }) tunnel.peers;
  }) site.tunnels;

  networking.firewall.allowedUDPPorts = lib.mapAttrsToList (_: tunnel: tunnel.port) site.tunnels;
}
