# Exported by the network team. lib/defaults.nix has the optional fields' defaults.
#
# sites.NAME
#   dns          the site's name servers
#   resolver     "plain" (resolv.conf) or "resolved" (systemd-resolved)
#   families     what the site's devices speak: "ipv4", "ipv6" or both
#   mdnsDomains  the domains that devices announce themselves in; always includes "local"
#   ntp          the site's time servers, best first
#   isolated     nothing may be sent off the site
#   timesyncd    lines for the [Time] section of timesyncd.conf, as the team would type them there.
#                They come after ours, so they can add to a list, empty it, or override a value.
# hosts.NAME
#   site, role
#   mdnsLookups  false for a host that announces itself, but must never trust an mDNS answer
#   vpnAddress   the host's address in head office's VPN, if it has one
{
  headOffice.dns = [ "10.0.0.53" ];
  headOffice.ntp = [
    "time1.example.org"
    "time2.example.org"
  ];

  sites = {
    mill = {
      dns = [ "10.1.0.53" ];
      mdnsDomains = [
        "local"
        "mill.internal"
      ];
      ntp = [ "10.1.0.123" ];
      isolated = true;
    };
    quay = {
      dns = [ "10.2.0.53" ];
      resolver = "resolved";
      mdnsDomains = [
        "local"
        "quay.internal"
      ];
      ntp = [
        "10.2.0.124"
        "10.2.0.123"
      ];
      timesyncd = ''
        # The satellite link is slow.
        RootDistanceMaxSec=15
        PollIntervalMaxSec=1024
      '';
    };
    market = {
      dns = [ "10.3.0.53" ];
    };
  };

  hosts = {
    mill-office = {
      site = "mill";
      role = "office";
    };
    quay-office = {
      site = "quay";
      role = "office";
      vpnAddress = "10.0.200.2";
    };
    market-till = {
      site = "market";
      role = "till";
    };
  };
}
