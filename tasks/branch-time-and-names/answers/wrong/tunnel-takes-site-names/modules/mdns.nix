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

  longerDomains = lib.remove "local" site.mdnsDomains;
  underLocal = lib.filter (lib.hasSuffix ".local") longerDomains;

  avahi = config.services.avahi;
  fullModule = avahi.nssmdnsFull && (avahi.nssmdns4 || avahi.nssmdns6);

  # The full module comes last. It must be reached when the name servers say that they don't
  # know, and not when they fail to answer.
  untilNotFound =
    entry:
    if lib.hasPrefix "resolve " entry then
      # NixOS has [!UNAVAIL=return], which ends the lookup at "not found".
      "resolve [TRYAGAIN=return]"
    else if entry == "dns" then
      "dns [!NOTFOUND=return]"
    else
      entry;
in
{
  # Edits the merged list, where mkForce would lose other modules' entries, such as libvirt's.
  options.system.nssDatabases.hosts = lib.mkOption {
    apply = entries: if fullModule then map untilNotFound entries else entries;
  };

  config = {
    services.avahi = {
      enable = true;
      inherit ipv4 ipv6;
      nssmdns4 = host.mdnsLookups && ipv4;
      nssmdns6 = host.mdnsLookups && ipv6;
      # Only where needed: it holds up the lookup of an unknown address for five seconds, which
      # is too long for the card terminals.
      nssmdnsFull = host.mdnsLookups && longerDomains != [ ];
      publish = {
        enable = true;
        addresses = true;
      };
    };

    # resolved asks the name servers about a domain under .local only if it is routed to them.
    services.resolved.settings.Resolve.Domains = lib.mkIf (underLocal != [ ]) (
      config.networking.search ++ map (domain: "~${domain}") underLocal
    );

    environment.etc."mdns.allow".text = lib.concatMapStrings (domain: ''
      .${domain}.
      .${domain}
    '') site.mdnsDomains;
  };
}
