{ config, host, ... }:
let
  name = "mail.${host.mail.domain}";
  inherit (config.security.acme.certs.${name}) directory;
in
{
  security.acme = {
    acceptTerms = true;
    defaults.email = "ops@example.org";
    certs.${name} = {
      dnsProvider = "rfc2136";
      environmentFile = "/var/lib/keys/dns-update";
      inherit (config.services.stalwart) group;
      reloadServices = [ "stalwart.service" ];
    };
  };

  services.stalwart.settings.certificate.main = {
    default = true;
    cert = "%{file:${directory}/fullchain.pem}%";
    private-key = "%{file:${directory}/key.pem}%";
  };

  systemd.services.stalwart = {
    wants = [ "acme-${name}.service" ];
    after = [ "acme-${name}.service" ];
  };
}
