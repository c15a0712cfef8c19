# The hand scanners at venues' doors. They have certificates from our authority, and trust nothing else.
{ config, pkgs, ... }:
let
  inherit (config) fleet pki;
  revoked = config.secrets.scanner-crl.path;
in
{
  secrets.scanner-crl = {
    mode = "0444";
    onChange = "systemctl try-reload-or-restart nginx.service";
  };

  services.nginx.commonHttpConfig = ''
    # Hosts have certificates from the same authority, but no venue in them.
    map $ssl_client_s_dn $scanner {
      default "";
      "~^CN=(?<device>[a-z0-9-]+),OU=(?<place>[a-z0-9-]+)$" "$place/$device";
    }
  '';

  services.nginx.virtualHosts.doors = {
    serverName = fleet.self.fqdn;
    onlySSL = true;
    listen = [
      {
        addr = "0.0.0.0";
        port = 8443;
        ssl = true;
      }
    ];
    sslCertificate = pki.certificate;
    sslCertificateKey = pki.key;

    extraConfig = ''
      ssl_client_certificate ${pki.root};
      ssl_crl ${revoked};
      ssl_verify_client on;
      # A handshake takes a scanner over a second, and there is a queue in the rain.
      keepalive_timeout 15m;
      keepalive_requests 20000;
    '';

    locations."/".return = "404";
    locations."/door/" = config.edge.toApps {
      scanner = "$scanner";
      extraConfig = "proxy_read_timeout 5s;";
    };
  };

  checks.scanner-crl = {
    description = "The list of revoked scanners has two weeks left";
    # When it runs out, nginx turns every scanner away.
    severity = "page";
    path = [ pkgs.openssl ];
    script = ''
      until=$(openssl crl -in ${revoked} -noout -nextupdate | cut -d= -f2)
      [ "$(date -d "$until" +%s)" -gt "$(date -d '14 days' +%s)" ] || fail "it ends on $until"
    '';
  };
}
