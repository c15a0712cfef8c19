# The edges: public TLS, rate limits, and the way to the app hosts.
{
  config,
  lib,
  pkgs,
  ...
}:
let
  inherit (config) fleet pki;
in
{
  imports = [
    ./upstream.nix
    ./limits.nix
    ./venues.nix
    ./sites.nix
    ./doors.nix
  ];

  options.edge.publicTls = lib.mkOption {
    type = lib.types.raw;
    readOnly = true;
    default = {
      sslCertificate = config.secrets.public-tls.path;
      sslCertificateKey = config.secrets.public-tls.path;
    };
    description = "What a virtual host needs to show our public certificate.";
  };

  config = {
    # The key and the chain in one file, so that they can't be delivered out of step.
    # The vault orders it, with all the venues' domains on it.
    secrets.public-tls = {
      group = "nginx";
      mode = "0440";
      onChange = "systemctl try-reload-or-restart nginx.service";
    };

    pki.readers = [ "nginx" ];
    pki.reload = [ "nginx.service" ];

    services.nginx = {
      enable = true;
      # A restart would cut off customers who are paying.
      enableReload = true;
      recommendedGzipSettings = true;
      recommendedOptimisation = true;
      recommendedTlsSettings = true;
      serverNamesHashBucketSize = 128;
      mapHashBucketSize = 128;
      clientMaxBodySize = "64k";

      appendConfig = ''
        worker_processes ${toString config.machine.cores};
        worker_shutdown_timeout 3m;
      '';
      eventsConfig = ''
        worker_connections 4096;
      '';

      commonHttpConfig = ''
        log_format json escape=json '{${
          lib.concatStringsSep "," (
            lib.mapAttrsToList (key: variable: ''"${key}":"${"$"}${variable}"'') {
              at = "time_iso8601";
              client = "remote_addr";
              host = "host";
              method = "request_method";
              # Not $request_uri: mail campaigns put addresses in the query.
              path = "uri";
              status = "status";
              seconds = "request_time";
              app = "upstream_addr";
              id = "request_id";
            }
          )
        }}';
        access_log /var/log/nginx/access.log json buffer=64k flush=5s;
        client_header_timeout 15s;
        client_body_timeout 30s;
      '';

      virtualHosts.unknown = {
        default = true;
        rejectSSL = true;
        locations."/".return = "444";
      };
    };

    systemd.services.nginx.serviceConfig.LimitNOFILE = 16384;

    # They hold customers' addresses, and our privacy notice says thirty days.
    services.logrotate.settings.nginx = {
      frequency = "daily";
      rotate = 30;
    };

    checks.public-certificate = {
      description = "The public certificate has ten days left";
      severity = "page";
      path = [ pkgs.openssl ];
      script = ''
        openssl x509 -in ${config.secrets.public-tls.path} -noout -checkend ${toString (10 * 86400)} >/dev/null ||
          fail "it hasn't"
      '';
    };

    checks.app-hosts = {
      description = "Every app host answers this edge";
      path = [ pkgs.curl ];
      script = lib.concatMapStrings (host: ''
        curl -fsS -m 5 -o /dev/null --cacert ${pki.hostRoots} --cert ${pki.certificate} --key ${pki.key} \
          https://${host.fqdn}:8443/healthz || fail "${host.name} doesn't"
      '') (fleet.withRole "app");
    };
  };
}
