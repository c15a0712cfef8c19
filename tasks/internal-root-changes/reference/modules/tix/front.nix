# nginx on an app host: TLS towards the edges, the posters, and everything else to the shop.
{ config, lib, ... }:
with lib;
let
  inherit (config) fleet pki;

  # Scanners have certificates from the same authority, so a good certificate is not enough.
  callers = fleet.withRole "edge" ++ fleet.withRole "ops";
in
{
  users.users.nginx.extraGroups = [ "tix" ];
  pki.readers = [ "nginx" ];
  pki.reload = [ "nginx.service" ];

  services.nginx = {
    enable = true;
    recommendedOptimisation = true;
    clientMaxBodySize = "8m";
    mapHashBucketSize = 128;

    commonHttpConfig = ''
      map $ssl_client_s_dn $known_caller {
        default 0;
        ${concatMapStringsSep "\n  " (h: ''"CN=${h.fqdn}" 1;'') callers}
      }
      # The edges keep the access log.
      access_log off;
    '';

    upstreams.shop.servers."unix:/run/tix/shop.sock".max_fails = 0;

    virtualHosts.${fleet.self.fqdn} = {
      default = true;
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
        ssl_client_certificate ${pki.hostRoots};
        ssl_verify_client on;
        if ($known_caller = 0) {
          return 403;
        }
      '';

      locations."/" = {
        proxyPass = "http://shop";
        extraConfig = ''
          proxy_read_timeout 120s;
        '';
      };

      locations."/media/" = {
        alias = "/var/lib/tix/media/";
        extraConfig = ''
          expires 1h;
          # Venues upload these, so a browser must not run them.
          add_header Content-Security-Policy "sandbox" always;
        '';
      };

      # Files that are still being written.
      locations."~ ^/media/(.*/)?\\.".return = "404";
    };
  };
}
