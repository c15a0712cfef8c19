# Each edge orders its own certificates. challenges.nix proves the names, and certificates.py decides what is served.
{
  config,
  lib,
  pkgs,
  fleet,
  certificates,
  scripts,
  ...
}:
let
  folder = config.hedgerow.secrets.certificates.path;
  served = "/var/lib/certificates";

  wanted = certificates ++ [
    {
      id = "pages";
      names = [ "*.${fleet.pages}" ];
      contact = "hostmaster@${fleet.domain}";
      hosted = true;
    }
  ];

  # By its names, since an id moves to other names when a member adds a site.
  key = each: builtins.substring 0 16 (builtins.hashString "sha256" (toString (lib.naturalSort each.names)));
  forEach = make: lib.listToAttrs (map make wanted);

  tool = lib.getExe (
    scripts.python "certificates" ./certificates.py {
      path = [ pkgs.openssl ];
      settings = {
        BY_ID = folder;
        SERVED = served;
        WANTED = pkgs.writeText "wanted.json" (builtins.toJSON wanted);
      };
    }
  );
in
{
  imports = [ ./challenges.nix ];

  hedgerow.secrets.certificates.group = "nginx";

  security.acme = {
    acceptTerms = true;
    defaults = {
      email = "hostmaster@${fleet.domain}";
      postRun = "systemctl restart --no-block certificate-install.service";
    };
    certs = forEach (
      each:
      lib.nameValuePair (key each) {
        # NixOS orders anew when their order changes.
        domain = lib.head (lib.naturalSort each.names);
        extraDomainNames = lib.tail (lib.naturalSort each.names);
        # lego then takes http-01 where it can, and dns-01 for the wildcards.
        extraLegoFlags = lib.optionals (!each.hosted) [
          "--http"
          "--http.webroot=${config.hedgerow.edge.challenges}"
        ];
      }
    );
  };

  services.nginx = {
    commonHttpConfig = "include ${served}/map.conf;";
    virtualHosts.sites = {
      sslCertificate = "${served}/$certificate_file";
      sslCertificateKey = "${served}/$certificate_file";
    };
  };

  systemd.services =
    # NixOS's codes for an order and a renewal that have failed.
    forEach (each: lib.nameValuePair "acme-order-renew-${key each}" { serviceConfig.SuccessExitStatus = "10 11"; })
    // {
      certificate-install = {
        description = "Choose the certificate for each name";
        wantedBy = [
          "multi-user.target"
          "nginx.service"
        ];
        before = [
          "nginx.service"
          "nginx-config-reload.service"
        ];
        startAt = "daily";
        startLimitIntervalSec = 0;
        script = ''
          ${tool} install
          if systemctl is-active --quiet nginx.service; then
            systemctl kill --kill-whom=main --signal=HUP nginx.service
          fi
        '';
        serviceConfig = {
          Type = "oneshot";
          Group = "nginx";
          UMask = "0027";
          StateDirectory = baseNameOf served;
          StateDirectoryMode = "0750";
        };
      };

      certificate-check = {
        description = "List the certificates that need a person";
        startAt = "Mon 07:00";
        serviceConfig = {
          Type = "oneshot";
          User = "nginx";
          ExecStart = "${tool} check";
        };
      };
    };
}
