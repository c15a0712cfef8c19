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

  system.nssDatabases.hosts = lib.mkIf (full && site.resolver == "resolved") (
    lib.mkForce [
      "mymachines"
      "${module}_minimal [NOTFOUND=return]"
      "files"
      "myhostname"
      "dns"
      "${module}"
    ]
  );

  environment.etc."mdns.allow".text = lib.concatMapStrings (domain: ''
    .${domain}.
    .${domain}
  '') site.mdnsDomains;
}
