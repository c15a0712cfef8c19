{ lib, site, ... }:
{
  networking.nameservers = site.dns;

  services.resolved = lib.mkIf (site.resolver == "resolved") {
    enable = false;
    settings.Resolve = {
      # Avahi has the port.
      MulticastDNS = false;
      LLMNR = false;
      FallbackDNS = "";
    };
  };
}
