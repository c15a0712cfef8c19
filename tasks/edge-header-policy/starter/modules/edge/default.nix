{
  imports = [
    ./options.nix
    ./sites.nix
    ./headers.nix
  ];

  networking.firewall.allowedTCPPorts = [
    80
    443
  ];

  security.acme = {
    acceptTerms = true;
    defaults.email = "ops@example.org";
  };

  services.nginx = {
    enable = true;
    enableReload = true;
    recommendedProxySettings = true;
    recommendedTlsSettings = true;

    virtualHosts.unknown = {
      default = true;
      rejectSSL = true;
      locations."/".return = 404;
    };
  };
}
