{
  host,
  lib,
  site,
  ...
}:
let
  ipv4 = lib.elem "ipv4" site.families;
  ipv6 = lib.elem "ipv6" site.families;
in
{
  services.avahi = {
    enable = true;
    inherit ipv4 ipv6;
    nssmdns4 = host.mdnsLookups && ipv4;
    nssmdns6 = host.mdnsLookups && ipv6;
    nssmdnsFull = true;
    publish = {
      enable = true;
      addresses = true;
    };
  };

  environment.etc."mdns.allow".text = lib.concatMapStrings (domain: ''
    .${domain}.
    .${domain}
  '') site.mdnsDomains;
}
