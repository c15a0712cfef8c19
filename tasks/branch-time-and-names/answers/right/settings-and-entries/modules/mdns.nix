{
  host,
  lib,
  site,
  ...
}:
let
  ipv4 = lib.elem "ipv4" site.families;
  ipv6 = lib.elem "ipv6" site.families;
  module = "mdns${lib.optionalString (!ipv6) "4"}${lib.optionalString (!ipv4) "6"}";
  full = host.mdnsLookups && lib.any (domain: domain != "local") site.mdnsDomains;
in
{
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

  # A whole sequence, ahead of NixOS's entries for resolved and DNS, which are then never reached.
  system.nssDatabases.hosts = lib.mkIf full (
    lib.mkOrder 500 [
      "${module}_minimal [NOTFOUND=return] files myhostname"
      (if site.resolver == "resolved" then "resolve" else "dns")
      "[!NOTFOUND=return] ${module} [!SUCCESS=return]"
    ]
  );

  # What the site's own name servers are asked, with or without the VPN.
  services.resolved.dnsDelegates.site.Delegate = {
    DNS = site.dns;
    Domains = map (domain: "~${domain}") (site.mdnsDomains ++ [ "arpa" ]);
  };

  environment.etc."mdns.allow".text = lib.concatMapStrings (domain: ''
    .${domain}.
    .${domain}
  '') site.mdnsDomains;
}
