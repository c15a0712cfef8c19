# See docs/names.md.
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
  longerNames = lib.any (domain: domain != "local") site.mdnsDomains;

  # The full module comes last in nsswitch.conf. A lookup has to reach it when the name servers say that they don't know,
  # and must not when they fail to answer. NixOS has `resolve` end the lookup in both cases, and `dns` in neither.
  withActions = {
    resolve = "resolve [TRYAGAIN=return]";
    dns = "dns [!NOTFOUND=return]";
  };
  adjust = entry: withActions.${lib.head (lib.splitString " " entry)} or entry;
in
{
  # Edits the merged list, as forcing one would lose what other modules add to it, such as libvirt's guests.
  options.system.nssDatabases.hosts = lib.mkOption {
    apply = entries: if config.services.avahi.nssmdnsFull then map adjust entries else entries;
  };

  config = {
    services.avahi = {
      enable = true;
      inherit ipv4 ipv6;
      nssmdns4 = host.mdnsLookups && ipv4;
      nssmdns6 = host.mdnsLookups && ipv6;
      # Only where needed: it takes five seconds over an unknown address, too long for the card terminals.
      nssmdnsFull = host.mdnsLookups && longerNames;
      publish = {
        enable = true;
        addresses = true;
      };
    };

    environment.etc."mdns.allow".text = lib.concatMapStrings (domain: ''
      .${domain}.
      .${domain}
    '') site.mdnsDomains;
  };
}
