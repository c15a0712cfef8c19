{ config, ... }:
let
  tls = key: {
    inherit key;
    owner = config.services.nginx.user;
    reload = [ "nginx.service" ];
  };
in
{
  services.nginx = {
    enable = true;
    enableReload = true;
    recommendedProxySettings = true;
    recommendedTlsSettings = true;
  };

  fleet.secrets = {
    tls-chain = tls "tls/chain";
    tls-key = tls "tls/key";
  };

  systemd.services.nginx = {
    requires = [ "secrets.service" ];
    after = [ "secrets.service" ];
  };

  networking.firewall.allowedTCPPorts = [ 443 ];

  _module.args.https = {
    onlySSL = true;
    sslCertificate = config.fleet.secrets.tls-chain.path;
    sslCertificateKey = config.fleet.secrets.tls-key.path;
  };
}
