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
in
{
  config.services.avahi = {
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

  # DNS still goes through resolved's stub. Only its NSS entry, which ends every lookup, is left out.
  options.system.nssDatabases.hosts = lib.mkOption {
    apply = lib.filter (entry: !(full && lib.hasPrefix "resolve" entry));
  };

  # Between NixOS's `dns` and the full module.
  config.system.nssDatabases.hosts = lib.mkIf full (
    lib.mkOrder 1499.5 [ "[UNAVAIL=return TRYAGAIN=return]" ]
  );

  config.environment.etc."systemd/resolved.conf.d/devices.conf" = lib.mkIf config.services.resolved.enable {
    text = ''
      [Resolve]
      Domains=${lib.concatMapStringsSep " " (domain: "~${domain}") (lib.remove "local" site.mdnsDomains)} ~in-addr.arpa ~ip6.arpa
    '';
  };
  config.systemd.services.systemd-resolved = lib.mkIf config.services.resolved.enable {
    reloadTriggers = site.mdnsDomains;
  };

  config.environment.etc."mdns.allow".text = lib.concatMapStrings (domain: ''
    .${domain}.
    .${domain}
  '') site.mdnsDomains;
}
