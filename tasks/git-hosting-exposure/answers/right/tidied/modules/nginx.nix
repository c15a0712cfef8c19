# What every site shares.
{
  services.nginx = {
    enable = true;
    # A deployment must not cut off a long clone.
    enableReload = true;
    recommendedTlsSettings = true;
  };

  security.acme = {
    acceptTerms = true;
    defaults.email = "ops@example.org";
  };

  networking.firewall.allowedTCPPorts = [
    80
    443
  ];

  systemd.tmpfiles.rules = [ "d /var/lib/htpasswd 0750 root nginx" ];
}
