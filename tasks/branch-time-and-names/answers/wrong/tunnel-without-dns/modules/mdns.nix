{
  config,
  host,
  lib,
  site,
  ...
}:
let
  ipv4 = lib.elem "ipv4" site.families;
  ipv6 = lib.elem "ipv6" site.families;
  full = host.mdnsLookups && lib.any (domain: domain != "local") site.mdnsDomains;
  routes = lib.remove "local" site.mdnsDomains ++ [
    "in-addr.arpa"
    "ip6.arpa"
  ];

  # NixOS's entry for resolved ends every lookup before the full module is reached, and its entry for DNS
  # goes on even when no server has answered.
  mended = {
    "resolve [!UNAVAIL=return]" = "resolve";
    dns = "dns [!NOTFOUND=return]";
  };
in
{
  options.system.nssDatabases.hosts = lib.mkOption {
    apply = map (entry: if full then mended.${entry} or entry else entry);
  };

  config = {
    services.avahi = {
      enable = true;
      inherit ipv4 ipv6;
      nssmdns4 = host.mdnsLookups && ipv4;
      nssmdns6 = host.mdnsLookups && ipv6;
      nssmdnsFull = full;
      publish = {
        enable = true;
        addresses = true;
      };
    };

    # resolved sends nothing below .local to the site's name servers unless it is told to, and on a host
    # with the VPN it sends them nothing else either.
    services.resolved.settings.Resolve.Domains =
      config.networking.search ++ map (domain: "~${domain}") routes;

    networking.wg-quick.interfaces = lib.mkIf (host.vpnAddress != null) { hq.dns = lib.mkForce [ ]; };

    environment.etc."mdns.allow".text = lib.concatMapStrings (domain: ''
      .${domain}.
      .${domain}
    '') site.mdnsDomains;
  };
}
