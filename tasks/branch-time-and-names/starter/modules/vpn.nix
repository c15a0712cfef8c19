# Head office's settings. See docs/vpn.md.
{
  headOffice,
  host,
  lib,
  ...
}:
{
  networking.wg-quick.interfaces = lib.mkIf (host.vpnAddress != null) {
    hq = {
      address = [ "${host.vpnAddress}/32" ];
      privateKeyFile = "/var/lib/wireguard/hq.key";
      # wg-quick gives these to `resolvconf -x`, which resolved takes as `~.` on the tunnel.
      inherit (headOffice) dns;
      peers = [
        {
          publicKey = "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=";
          endpoint = "198.51.100.7:51820";
          allowedIPs = [ "10.0.0.0/16" ];
          persistentKeepalive = 25;
        }
      ];
    };
  };
}
