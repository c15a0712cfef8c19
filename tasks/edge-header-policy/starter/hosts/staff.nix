{
  services.nginx.clientMaxBodySize = "200m";

  services.nginx.virtualHosts."status.example.org" = {
    enableACME = true;
    forceSSL = true;
    locations."/".proxyPass = "http://10.0.2.9:3001";
  };
}
