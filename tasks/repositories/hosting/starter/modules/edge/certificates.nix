# The federation orders our certificates from certificates.json, and on-call copies them here.
{
  config,
  lib,
  pkgs,
  files,
  scripts,
  ...
}:
let
  folder = config.hedgerow.secrets.certificates.path;

  command =
    name: source:
    lib.getExe (
      scripts.shell name source {
        path = [
          pkgs.jq
          pkgs.openssl
          pkgs.gnugrep
        ];
        settings = {
          FOLDER = folder;
          WANTED = files."certificates.json";
        };
      }
    );
in
{
  hedgerow.secrets.certificates.group = "nginx";

  # One file has the key and the chain. nginx reads it at each handshake, so a new one needs no reload.
  services.nginx.virtualHosts.sites = {
    sslCertificate = "${folder}/$certificate.pem";
    sslCertificateKey = "${folder}/$certificate.pem";
  };

  systemd.services.certificate-placeholders = {
    description = "Stand-ins for certificates that haven't arrived";
    wantedBy = [ "multi-user.target" ];
    before = [ "nginx.service" ];
    serviceConfig = {
      Type = "oneshot";
      RemainAfterExit = true;
      ExecStart = command "certificate-placeholders" ./placeholders.sh;
    };
  };

  systemd.services.certificate-check = {
    description = "List the certificates that need ordering";
    startAt = "Mon 07:00";
    serviceConfig = {
      Type = "oneshot";
      User = "nginx";
      ExecStart = command "certificate-check" ./check.sh;
    };
  };
}
