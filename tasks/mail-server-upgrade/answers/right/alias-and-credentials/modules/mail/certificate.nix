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
      reloadServices = [ "stalwart-mail.service" ];
    };
  };

  services.stalwart.settings.certificate.main = {
    default = true;
    cert = "%{file:/run/credentials/stalwart.service/fullchain.pem}%";
    private-key = "%{file:/run/credentials/stalwart.service/key.pem}%";
  };

  services.stalwart.credentials = {
    "fullchain.pem" = "${directory}/fullchain.pem";
    "key.pem" = "${directory}/key.pem";
  };

  systemd.services.stalwart = {
    wants = [ "acme-${name}.service" ];
    after = [ "acme-${name}.service" ];
  };
}
