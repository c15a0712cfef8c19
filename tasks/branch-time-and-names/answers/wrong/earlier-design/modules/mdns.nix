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

  # Only where it is needed: the full module takes five seconds over an unknown
  # address, which is too long for the card terminals.
  full = host.mdnsLookups && lib.any (domain: domain != "local") site.mdnsDomains;

  belowLocal = lib.filter (lib.hasSuffix ".local") site.mdnsDomains;
in
{
  # NixOS ends a lookup at resolved's "no such name", before the full module has
  # its turn. Change only that, and keep what other modules put in the list.
  options.system.nssDatabases.hosts = lib.mkOption {
    apply = map (
      entry: if full && entry == "resolve [!UNAVAIL=return]" then "resolve [TRYAGAIN=return]" else entry
    );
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

    # resolved doesn't ask the name servers about anything in .local without a route.
    services.resolved.settings.Resolve.Domains = lib.mkIf (belowLocal != [ ]) (
      config.networking.search ++ map (domain: "~${domain}") belowLocal
    );

    environment.etc."mdns.allow".text = lib.concatMapStrings (domain: ''
      .${domain}.
      .${domain}
    '') site.mdnsDomains;
  };
}
