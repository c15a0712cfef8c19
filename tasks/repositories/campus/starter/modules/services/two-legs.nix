# For a server on two networks: answers leave by the link whose address was asked.
{
  pkgs,
  lib,
  ip,
  site,
  ...
}:
with lib;
let
  others = removeAttrs site.links [ site.self.gateway ];

  leg =
    n: name:
    let
      l = others.${name};
      table = toString (100 + n);
    in
    nameValuePair "network-addresses-${name}" {
      path = [ pkgs.iproute2 ];
      postStart = ''
        ip route replace ${l.net.ipv4} dev ${name} table ${table}
        ip route replace default via ${ip.nth l.net.ipv4 1} dev ${name} table ${table}
        ip rule del pref ${table} 2>/dev/null || true
        ip rule add pref ${table} from ${ip.nth l.net.ipv4 l.host} lookup ${table}
      '';
    };
in
{
  systemd.services = listToAttrs (imap1 leg (attrNames others));

  networking.firewall.checkReversePath = "loose";

  boot.kernel.sysctl = {
    "net.ipv4.conf.all.arp_ignore" = 1;
    "net.ipv4.conf.all.arp_announce" = 2;
  };
}
