# Gathers every host's checks into one page, and calls the pager about those that can't wait.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (config) fleet pki;

  settings = pkgs.writeText "status.json" (
    builtins.toJSON {
      hosts = lib.mapAttrs (_: host: "http://${host.address}:9100/metrics") fleet.hosts;
      pager = "https://${fleet.partners.pager}/events";
    }
  );
in
{
  secrets.pager-key = { };

  users.users.status = {
    isSystemUser = true;
    group = "status";
  };
  users.groups.status = { };

  systemd.services.status = {
    description = "Gather the hosts' checks";
    environment.SSL_CERT_FILE = "/etc/ssl/certs/ca-certificates.crt";
    serviceConfig = {
      Type = "oneshot";
      ExecStart = "${pkgs.python3}/bin/python3 -I ${./status.py} ${settings}";
      User = "status";
      StateDirectory = "status";
      LoadCredential = "pager-key:${config.secrets.pager-key.path}";
      ProtectSystem = "strict";
      ProtectHome = true;
      PrivateTmp = true;
      NoNewPrivileges = true;
    };
  };

  systemd.timers.status = {
    wantedBy = [ "timers.target" ];
    timerConfig = {
      # After a power cut, give the others time to run their checks once.
      OnActiveSec = "10min";
      OnUnitInactiveSec = "1min";
    };
  };

  pki.readers = [ "nginx" ];
  pki.reload = [ "nginx.service" ];

  services.nginx = {
    enable = true;
    recommendedTlsSettings = true;
    serverNamesHashBucketSize = 128;

    virtualHosts.${fleet.service "status"} = {
      onlySSL = true;
      sslCertificate = pki.certificate;
      sslCertificateKey = pki.key;

      locations = {
        "= /" = {
          root = "/var/lib/status";
          tryFiles = "/status.txt =503";
          extraConfig = ''
            charset utf-8;
            add_header Refresh 30;
          '';
        };
        "= /root.crt".alias = pki.root;
      }
      # So that the office can ask one app host, drained or not.
      // lib.listToAttrs (
        map (
          host:
          lib.nameValuePair "= /${host.name}" {
            proxyPass = "https://${host.address}:8443/healthz";
            extraConfig = ''
              proxy_connect_timeout 3s;
              proxy_ssl_certificate ${pki.certificate};
              proxy_ssl_certificate_key ${pki.key};
              proxy_ssl_trusted_certificate ${pki.hostRoots};
              proxy_ssl_verify on;
              proxy_ssl_name ${host.fqdn};
            '';
          }
        ) (fleet.withRole "app")
      );
    };
  };
}
