# See docs/names.md and docs/vpn.md.
{
  config,
  lib,
  site,
  ...
}:
let
  inherit (config.networking) search;

  # What resolved has to send to the site's name servers. Otherwise the VPN's `~.` takes it to head office, and names under
  # `local` reach no name server at all. The inventory doesn't list a site's subnets, so all addresses are looked up on site.
  siteDomains = site.mdnsDomains ++ [
    "in-addr.arpa"
    "ip6.arpa"
  ];
in
{
  networking.nameservers = site.dns;

  # Or dhcpcd would add a lease's name servers, under either resolver.
  networking.dhcpcd.extraConfig = "nohook resolv.conf";

  services.resolved = lib.mkIf (site.resolver == "resolved") {
    enable = true;
    settings.Resolve = {
      # A search domain is already a route, and naming it again with `~` would stop it being searched.
      Domains = search ++ map (domain: "~${domain}") (lib.subtractLists search siteDomains);
      # Avahi has the port.
      MulticastDNS = false;
      LLMNR = false;
      FallbackDNS = "";
    };
  };
}
